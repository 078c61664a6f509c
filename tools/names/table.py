"""Which series has which name, and the text that says so."""

import re
from collections import defaultdict
from collections.abc import Iterable

from archive import is_test
from index import Series, numbers
from library import Library, matches
from release import Release, Target, is_public

# For each module or class, by its spelling, some of its names.
Scopes = dict[str, set[str]]


def is_listed_inside(library: Library, module: str) -> bool:
    """A private module shows its names, but neither its submodules' nor its classes'."""
    *above, last = module.split(".")
    hidden = not all(map(is_public, above)) or last.startswith("__") or is_test(module)
    return not hidden and not matches(library.left_out, module)


def offered_names(library: Library, release: Release) -> Scopes:
    scopes: Scopes = {}
    spellings: dict[Target, list[str]] = defaultdict(list)
    for module in sorted(release.modules):
        if not is_listed_inside(library, module):
            continue
        children = release.children.get(module, set())
        is_private = "._" in module
        scopes[module] = {
            name
            for name in release.names(Target("module", module)).offered
            if is_public(name) or (not name.startswith("__") and (library.private_names or name in children))
        }
        if library.depth == "methods" and not is_private:
            for name in scopes[module] - children:
                for target in release.member(module, name) if name[0].isalpha() else ():
                    if target.kind == "class":
                        spellings[target].append(f"{module}.{name}")
    # A class can have a dozen spellings. People use the shortest.
    for target, names in spellings.items():
        least = min(name.count(".") for name in names)
        for name in names:
            if name.count(".") == least:
                scopes.setdefault(name, set()).update(filter(is_public, release.names(target).offered))
    return scopes


def merge(total: Scopes, more: Scopes) -> None:
    for scope, names in more.items():
        total.setdefault(scope, set()).update(names)


def present_names(label: str, release: Release, candidates: Scopes, seen: Scopes) -> Scopes:
    """What a real import has seen of a module overrules its source. Of a class it misses the instances' attributes."""
    unseen = "|".join(names for end, names in release.library.unseen_before.items() if numbers(label) < numbers(end))
    present: Scopes = {"": release.children[""]}
    for scope in sorted(candidates):
        parent, _, last = scope.rpartition(".")
        if last not in present.get(parent, ()):
            continue
        names = release.names_of(scope)
        is_module = all(target.kind == "module" for target in release.find(scope))
        is_hidden_module = scope in release.modules and not is_module
        if scope not in seen or is_hidden_module:
            present[scope] = {name for name in candidates[scope] if release.has(scope, names, name)}
        elif is_module or matches(release.library.explained, scope):
            present[scope] = candidates[scope] & (seen[scope] | release.children.get(scope, set()))
        else:
            present[scope] = candidates[scope] & (seen[scope] | names.possible)
        if unseen:
            present[scope] |= {name for name in candidates[scope] if matches(unseen, f"{scope}.{name}")}
    return present


def spans(labels: list[str], presence: int) -> str:
    """Bit i of presence stands for labels[i]."""
    bits = "".join(str(presence >> i & 1) for i in range(len(labels)))
    bounds = ["", *labels[1:], ""]
    return ",".join(f"{bounds[run.start()]}:{bounds[run.end()]}" for run in re.finditer("1+", bits))


def table_text(library: Library, series: list[Series], presents: Iterable[Scopes]) -> str:
    labels = [one.label for one in series]
    presence: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for i, present in enumerate(presents):
        for scope, names in present.items():
            row = presence[scope]
            for name in names:
                row[name] |= 1 << i
    lines = [
        "# Made by tools/names/update.",
        "modules " + " ".join(library.modules),
        "releases " + " ".join(f"{one.label}={one.first_day}" for one in series),
    ]
    left_out = re.compile(rf"(?:{library.left_out or '(?!)'})(\..*)?")
    for scope in sorted(presence):
        parent, _, last = scope.rpartition(".")
        inherited = presence[parent][last] if scope else (1 << len(series)) - 1
        groups = defaultdict(list)
        for name, bits in presence[scope].items():
            if bits != inherited and name.isidentifier() and not left_out.fullmatch(f"{scope}.{name}"):
                groups[bits].append(name)
        rows = (f"{scope or '-'} {spans(labels, bits)} {' '.join(sorted(names))}" for bits, names in groups.items())
        lines += sorted(rows)
    return "\n".join(lines) + "\n"


def lost_names(text: str) -> set[str]:
    """The names in a table that some series has and a later one lacks."""
    lost: set[str] = set()
    for line in text.splitlines():
        parent, *rest = line.split(" ")
        if parent not in ("#", "modules", "releases") and re.search(r":\d", rest[0]):
            lost.update(name if parent == "-" else f"{parent}.{name}" for name in rest[1:])
    return lost
