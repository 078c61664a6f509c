"""The names of one release, worked out from its files' summaries. Whatever cannot be ruled out counts as present."""

import builtins
import importlib
import sys
from collections import defaultdict
from dataclasses import dataclass, field

from archive import is_test, module_of
from library import Library, matches
from summary import Summary

# Importing a standard module can have effects, so only these are asked what their classes hold.
BASES_FROM = {"abc", "builtins", "collections", "collections.abc", "enum", "typing"}


@dataclass
class Names:
    # Those worth a place in the table.
    offered: set[str] = field(default_factory=set)
    # Those that it has or may have, the offered ones among them.
    possible: set[str] = field(default_factory=set)
    is_open: bool = False
    # It may also have any name that the library's binary holds as a string.
    is_native: bool = False

    def add(self, other: "Names") -> None:
        self.offered |= other.offered
        self.possible |= other.possible
        self.is_open |= other.is_open
        self.is_native |= other.is_native


@dataclass(frozen=True)
class Target:
    """What a name stands for: a "module", a "class", something "native", "foreign" to the library, or "unknown"."""

    kind: str
    module: str = ""
    name: str = ""


UNKNOWN = Target("unknown")


def is_public(name: str) -> bool:
    return not name.startswith("_")


class Release:
    def __init__(self, library: Library, paths: list[str], files: dict[str, Summary], binary: set[str]) -> None:
        self.library = library
        self.files = files
        self.binary = binary
        self.children: dict[str, set[str]] = defaultdict(set)
        self.sources: dict[str, list[Summary]] = defaultdict(list)
        # The modules with Python source, as against native ones and plain folders.
        self.paths: dict[str, str] = {}
        self.native: set[str] = set()
        for path in paths:
            self.add_file(path)
        self.modules = {f"{parent}.{name}".lstrip(".") for parent, names in self.children.items() for name in names}
        self.patches: dict[str, set[str]] = defaultdict(set)
        self.aliases: dict[str, set[str]] = defaultdict(set)
        for summary in files.values():
            for owner, names in summary.patches.items():
                self.patches[owner] |= names
            for alias in summary.aliases:
                while "." in alias:
                    alias, _, name = alias.rpartition(".")
                    self.aliases[alias].add(name)
        self.known_names: dict[Target, Names] = {}
        self.known_exports: dict[str, Names] = {}
        self.known_bringers: dict[str, dict[str, list[str]]] = {}
        self.known_members: dict[tuple[str, str], set[Target]] = {}

    def add_file(self, path: str) -> None:
        module = module_of(path)
        if not module or module.split(".")[0] not in self.library.modules:
            return
        if path in self.files:
            self.sources[module].append(self.files[path])
        if path.endswith(".py"):
            self.paths[module] = path
        else:
            self.native.add(module)
        while module:
            module, _, name = module.rpartition(".")
            self.children[module].add(name)

    def is_package(self, module: str) -> bool:
        return bool(self.children.get(module)) or self.paths.get(module, "").endswith("/__init__.py")

    def is_skimmed(self, module: str) -> bool:
        return matches(self.library.skimmed, module)

    def own_names(self, module: str) -> Names:
        """Without what star imports bring."""
        names = Names(possible=set(self.children.get(module, ())))
        if module not in self.modules or (module in self.paths and module not in self.sources):
            names.is_open = self.library.depth != "modules"
        elif module in self.native and module not in self.paths:
            names.is_native = bool(self.binary)
            names.is_open = not self.binary
        for summary in self.sources.get(module, ()):
            defined = summary.functions | summary.classes.keys()
            offered = {name for name in summary.assigned if is_public(name)} | defined | summary.listed
            if self.is_package(module):
                offered |= {name for name, origins in summary.imported.items() if self.is_passed_on(name, origins)}
            names.offered |= offered - summary.deleted
            names.possible.update(offered, summary.possible, summary.imported, summary.assigned)
            is_open = summary.is_open
            for table in summary.consulted:
                for origin in summary.imported.get(table, ()):
                    strings = {s for one in self.sources.get(origin.rpartition(".")[0], ()) for s in one.strings}
                    names.possible |= strings
                    is_open |= not strings
            names.is_open |= is_open and not matches(self.library.explained, module)
        return names

    def is_passed_on(self, name: str, origins: set[str]) -> bool:
        """A package's imports from its own library are for its users. Those from elsewhere are mostly for itself."""
        return is_public(name) and any("." in one and one.split(".")[0] in self.library.modules for one in origins)

    def star_sources(self, module: str) -> list[str]:
        sources = [source for summary in self.sources.get(module, ()) for source in summary.stars]
        if pattern := self.library.copies.get(module):
            sources += sorted(other for other in self.modules if matches(pattern, other))
        return sources

    def star_sources_of(self, module: str, name: str) -> list[str]:
        """Those that may bring the name. One module of transformers has a thousand sources and many more names."""
        if module not in self.known_bringers:
            bringers = defaultdict(list)
            for source in self.star_sources(module):
                for brought in self.exports(source).possible:
                    bringers[brought].append(source)
            self.known_bringers[module] = bringers
        return self.known_bringers[module].get(name, [])

    def exports(self, start: str) -> Names:
        """What a star import of it brings. Star imports can form a circle, hence no recursion."""
        if start not in self.known_exports:
            names, seen, waiting = Names(), {start}, [start]
            while waiting:
                module = waiting.pop()
                summaries = self.sources.get(module, [])
                if module in self.paths and summaries and all(summary.list_is_whole for summary in summaries):
                    listed = {name for summary in summaries for name in summary.listed}
                    names.add(Names(listed, self.own_names(module).possible if self.library.lists_grow else listed))
                    continue
                own = self.own_names(module)
                own.offered = set(filter(is_public, own.offered))
                names.add(own)
                following = set(self.star_sources(module)) - seen
                seen |= following
                waiting += following
            self.known_exports[start] = names
        return self.known_exports[start]

    def module_names(self, module: str) -> Names:
        names = self.own_names(module)
        for source in self.star_sources(module):
            names.add(self.exports(source))
        names.is_open &= not matches(self.library.explained, module)
        names.possible.update(self.aliases.get(module, ()), self.patches.get(module.rpartition(".")[2], ()))
        if self.is_skimmed(module):
            names.offered.clear()
            names.is_open |= not self.is_package(module)
        names.offered |= {name for name in self.children.get(module, ()) if not is_test(f"{module}.{name}")}
        return names

    def class_names(self, target: Target) -> Names:
        names = Names(possible=set(self.patches.get(target.name, ())))
        explained = matches(self.library.explained, f"{target.module}.{target.name}")
        if target.module not in self.paths:
            names.add(self.names(Target("native")))
        for summary in self.sources[target.module]:
            for one in summary.classes.get(target.name, ()):
                names.add(Names(one.methods, one.methods | one.attributes, one.is_open and not explained))
                for base in one.bases:
                    for parent in self.evaluate(target.module, base) - {target} or {UNKNOWN}:
                        names.add(self.names(parent))
        return names

    def names(self, target: Target) -> Names:
        if target not in self.known_names:
            # A class that turns out to be its own ancestor meets this.
            self.known_names[target] = Names(is_open=True)
            if target.kind == "module":
                self.known_names[target] = self.module_names(target.module)
            elif target.kind == "class":
                self.known_names[target] = self.class_names(target)
            elif target.kind == "native" and self.binary:
                self.known_names[target] = Names(is_native=True)
            elif target.kind == "foreign" and target.module in BASES_FROM:
                base = getattr(sys.modules.get(target.module) or importlib.import_module(target.module), target.name, 0)
                self.known_names[target] = Names(possible={*dir(base), "name", "value"}, is_open=base == 0)
        return self.known_names[target]

    def has(self, scope: str, names: Names, name: str) -> bool:
        if names.is_open or name in names.possible:
            return True
        return names.is_native and name in self.binary and not matches(self.library.never_native, f"{scope}.{name}")

    def member(self, module: str, name: str) -> set[Target]:
        if (module, name) in self.known_members:
            return self.known_members[module, name]
        found = {Target("module", f"{module}.{name}")} if name in self.children.get(module, ()) else set()
        is_submodule = bool(found)
        self.known_members[module, name] = set(found)
        for summary in self.sources.get(module, ()):
            if name in summary.classes:
                found.add(Target("class", module, name))
            if name in summary.functions:
                found.add(UNKNOWN)
            for origin in summary.imported.get(name, ()):
                found |= self.find(origin)
            for value in summary.assigned.get(name, ()):
                found |= self.evaluate(module, value)
        if not found or is_submodule:
            for source in self.star_sources_of(module, name):
                # A class can hide the submodule that it is named after.
                found |= {one for one in self.member(source, name) if one.kind == "class" or not is_submodule}
        if not found and module in self.native and module not in self.paths:
            found.add(Target("native"))
        if is_submodule:
            found.discard(UNKNOWN)
        self.known_members[module, name] = found
        return found

    def follow(self, targets: set[Target], parts: list[str]) -> set[Target]:
        for part in parts:
            following: set[Target] = set()
            for target in targets:
                if target.kind == "module":
                    following |= self.member(target.module, part) or {UNKNOWN}
                elif target.kind == "foreign":
                    following.add(Target("foreign", f"{target.module}.{target.name}".lstrip("."), part))
                else:
                    following.add(UNKNOWN)
            targets = following
        return targets

    def find(self, absolute: str) -> set[Target]:
        if absolute in self.modules:
            parent, _, name = absolute.rpartition(".")
            return {Target("module", absolute)} | (self.member(parent, name) if parent else set())
        parent, _, name = absolute.rpartition(".")
        if parent in self.modules:
            return self.member(parent, name) or {UNKNOWN}
        first, *rest = absolute.split(".")
        return self.follow({Target("module", first) if first in self.modules else Target("foreign", "", first)}, rest)

    def evaluate(self, module: str, expression: str) -> set[Target]:
        first, *rest = expression.split(".")
        builtin = Target("foreign", "builtins", first) if first and hasattr(builtins, first) else UNKNOWN
        return self.follow(self.member(module, first) or {builtin}, rest)

    def names_of(self, spelling: str) -> Names:
        targets = self.find(spelling)
        if len(targets) == 1:
            return self.names(next(iter(targets)))
        names = Names()
        for target in targets:
            names.add(self.names(target))
        return names
