"""What a release needs of other libraries merely to be imported."""

from collections import defaultdict
from collections.abc import Iterator

from library import matches
from release import Release
from table import spans


def prefixes(name: str) -> Iterator[str]:
    """The longest first."""
    while name:
        yield name
        name = name.rpartition(".")[0]


def foreign_names(release: Release) -> set[str]:
    names: set[str] = set()
    reached = {release.library.modules[0], *(m for m in release.modules if matches(release.library.also_imports, m))}
    waiting = list(reached)
    while waiting:
        if summary := release.files.get(release.paths.get(waiting.pop(), "")):
            names |= summary.always_imported | summary.always_evaluated
            following = {prefix for name in summary.always_imported for prefix in prefixes(name)} & release.modules
            waiting += following - reached
            reached |= following
    return {name for name in names if name.split(".")[0] not in release.library.modules}


def uses_lines(package: str, needs: dict[str, list[str]], owner_of_lost: dict[str, str]) -> list[str]:
    """needs has each series' foreign names, in the order of the series."""
    presence: dict[str, int] = defaultdict(int)
    for i, names in enumerate(needs.values()):
        for name in names:
            if lost := next((prefix for prefix in prefixes(name) if prefix in owner_of_lost), None):
                presence[lost] |= 1 << i
    groups = defaultdict(list)
    for name, bits in sorted(presence.items()):
        groups[f"{package} {spans(list(needs), bits)} {owner_of_lost[name]}"].append(name)
    return sorted(f"{start} {' '.join(names)}" for start, names in groups.items())
