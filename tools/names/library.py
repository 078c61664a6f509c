"""The entries of libraries.json."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Library:
    """Patterns are regular expressions that must match a whole dotted name."""

    name: str
    modules: list[str]
    # The first series to read, where older ones are of no use or belong to another project.
    since: str = "0.0"
    # "methods", "names" or "modules": how deep its table goes. "none": it is only read for uses.txt.
    depth: str = "methods"
    # Whether each release is also imported, because its source does not show all its names.
    imported: bool = False
    # Optional dependencies to install for that, without which some of its names are not defined.
    extras: list[str] = field(default_factory=list)
    # Exception classes by which it says that a name is gone, besides AttributeError.
    gone_errors: list[str] = field(default_factory=list)
    # Whether functions and classes with a leading underscore are listed, because people import them.
    private_names: bool = False
    # Whether it adds to a module's __all__ from outside that module.
    lists_grow: bool = False
    # Modules that importing it loads with no import statement, by scanning a folder.
    also_imports: str = ""
    # Modules that are listed but not read.
    unread: str = ""
    # Modules that are only skimmed for what they export. Their submodules are listed, their names are not.
    skimmed: str = ""
    # Names that are left out, with all below them.
    left_out: str = ""
    # Modules and classes whose run-time tricks are known to supply nothing that the source or an import misses.
    explained: str = ""
    # For a module, the modules whose exports it copies at run time.
    copies: dict[str, str] = field(default_factory=dict)
    # A pattern for the path of the binary whose C strings hold the names of its native modules.
    binary: str = ""
    # Names that were never native, though the binary has held the word for other reasons.
    never_native: str = ""
    # By series, the names that earlier ones may have with no trace in the wheel that is read, as on Linux alone.
    unseen_before: dict[str, str] = field(default_factory=dict)


def matches(pattern: str, name: str) -> bool:
    return bool(pattern) and re.fullmatch(pattern, name) is not None


def read_libraries(path: Path) -> list[Library]:
    return [Library(name=name, **entry) for name, entry in json.loads(path.read_text("utf-8")).items()]
