"""Turns a library's archives into releases, parsing each distinct file once."""

import hashlib
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from archive import keep, module_of, read_archive
from index import Series
from library import Library, matches
from release import Release
from summary import Summary, summarise

DOWNLOADS = 6


def c_strings(binary: bytes) -> Summary:
    """Operators' schemas, such as aten::rfft, outlive their Python bindings and are passed over."""
    return Summary(strings={name.decode() for name in re.findall(rb"(?<![\w:])([A-Za-z_]\w{0,80})\0", binary)})


def read_releases(library: Library, series: list[Series], cache: Path) -> list[Release]:
    parser = hashlib.sha256(Path(__file__).with_name("summary.py").read_bytes()).hexdigest()[:12]
    kept = cache / f"summaries-{parser}" / library.name
    known: dict[tuple[str, int, bool], Summary] = pickle.loads(kept.read_bytes()) if kept.exists() else {}
    known_before = len(known)
    releases = []
    with ThreadPoolExecutor(DOWNLOADS) as pool:
        for archive in pool.map(lambda one: read_archive(library, one.file, cache), series):
            files: dict[str, Summary] = {}
            binary: set[str] = set()
            for path, member in archive.members.items():
                is_binary = matches(library.binary, path)
                skimmed = matches(library.skimmed, module_of(path) or "") and "/__init__." not in path
                key = (path, member.checksum, skimmed)
                if key not in known:
                    content = member.content()
                    known[key] = c_strings(content) if is_binary else summarise(content, path, skimmed)
                if is_binary:
                    binary |= known[key].strings
                else:
                    files[path] = known[key]
            releases.append(Release(library, archive.paths, files, binary))
    if len(known) > known_before:
        keep(kept, pickle.dumps(known))
    return releases
