"""Writes the tables of which minor release of a library has which module, name and method.

A table never says that a release lacks a name unless its source, or a real import, rules the name out.
The libraries marked "imported" need Linux on x86-64, micromamba and bwrap.
"""

import argparse
import gc
import json
import os
import sys
from pathlib import Path

from archive import keep
from baseline import baseline_text
from index import Series, series_of
from library import Library, read_libraries
from reading import read_releases
from real_import import imported_names
from release import Release
from table import Scopes, lost_names, merge, offered_names, present_names, table_text
from uses import foreign_names, uses_lines

HERE = Path(__file__).resolve().parent


def make_table(library: Library, series: list[Series], releases: list[Release], cache: Path) -> str:
    candidates: Scopes = {}
    for release in releases:
        merge(candidates, offered_names(library, release))
    seen: list[Scopes] = [{} for _ in series]
    if library.imported:
        for i, release in enumerate(releases):
            seen[i], offered = imported_names(library, series[i], release.modules, candidates, cache)
            merge(candidates, offered)
    presents = (present_names(one.label, releases[i], candidates, seen[i]) for i, one in enumerate(series))
    return table_text(library, series, presents)


def update(library: Library, output: Path, cache: Path) -> None:
    listed = series_of(library)
    # An archive without the library's modules is a placeholder or a broken upload, and shows nothing.
    read = [pair for pair in zip(listed, read_releases(library, listed, cache), strict=True) if pair[1].modules]
    if not read:
        raise SystemExit(f"No release of {library.name} has the module {library.modules[0]}.")
    series, releases = [one for one, _ in read], [release for _, release in read]
    if library.depth != "none":
        keep(output / f"{library.name}.txt", make_table(library, series, releases, cache).encode())
    if library.name == "torch":
        keep(output / "torch-newest.txt", baseline_text(series[-1].label, releases[-1]).encode())
    needs = {one.label: sorted(foreign_names(release)) for one, release in read}
    keep(cache / "needs" / library.name, json.dumps(needs).encode())
    print(f"{library.name}: {len(series)} series, {series[0].label} to {series[-1].label}", flush=True)


def update_uses(libraries: list[Library], output: Path, cache: Path) -> None:
    if unread := [library.name for library in libraries if not (cache / "needs" / library.name).exists()]:
        print(f"uses.txt stays as it is until these are read: {' '.join(unread)}", file=sys.stderr)
        return
    owner_of_lost = {
        name: library.name
        for library in libraries
        if library.depth != "none"
        for name in lost_names((output / f"{library.name}.txt").read_text("utf-8"))
    }
    lines = ["# Made by tools/names/update."]
    for name in sorted(library.name for library in libraries):
        lines += uses_lines(name, json.loads((cache / "needs" / name).read_bytes()), owner_of_lost)
    keep(output / "uses.txt", ("\n".join(lines) + "\n").encode())


def main() -> None:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    parser = argparse.ArgumentParser(prog="tools/names/update", description=__doc__)
    parser.add_argument("only", nargs="*", metavar="LIBRARY", help="the libraries to read (default: all)")
    parser.add_argument("--libraries", type=Path, default=HERE / "libraries.json", help="the list of libraries")
    parser.add_argument("--output", type=Path, default=HERE.parents[1] / "resources/names", help="the tables' folder")
    parser.add_argument("--cache", type=Path, default=caches / "torch-setup-names", help="makes the next run quick")
    arguments = parser.parse_args()
    libraries = read_libraries(arguments.libraries)
    by_name = {library.name: library for library in libraries}
    if unknown := set(arguments.only) - by_name.keys():
        parser.error(f"not in {arguments.libraries.name}: {' '.join(sorted(unknown))}")
    # The collector would walk millions of long-lived sets again and again, and nothing here forms cycles.
    gc.disable()
    cache = arguments.cache.resolve()
    for name in arguments.only or by_name:
        update(by_name[name], arguments.output, cache)
    update_uses(libraries, arguments.output, cache)


if __name__ == "__main__":
    main()
