"""Which releases the package index has, and which file of each to read."""

import functools
import http.client
import json
import os
import re
import subprocess
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from collections import defaultdict
from dataclasses import dataclass

from library import Library

# Series that ended before this day are older than any project that people still install.
EARLIEST = "2017-10-01"
# Smallest first. Linux wheels may bundle CUDA.
FILE_KINDS = (r"py3[^-]*-none-any\.whl", r"[cp][py]3.*win_amd64\.whl", r"cp3.*macosx.*\.whl", r"\.whl", r"\.tar\.gz")


@dataclass(frozen=True)
class File:
    name: str
    url: str
    size: int
    day: str


@dataclass(frozen=True)
class Series:
    """A minor series, as its last final patch shows it."""

    label: str
    first_day: str
    version: str
    file: File
    all_files: tuple[File, ...]


def numbers(version: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d+", version))


@functools.cache
def index_url() -> str:
    """pip's help gives the index in force, whether that is its default, a setting or a variable."""
    command = [sys.executable, "-m", "pip", "download", "--help"]
    if configured := os.environ.get("PIP_INDEX_URL"):
        return configured.rstrip("/")
    text = subprocess.check_output(command, text=True, env={**os.environ, "COLUMNS": "1000"})
    found = re.search(r"--index-url.*?\(default:? (\S+?)\)", text, re.DOTALL)
    if not found:
        raise SystemExit("pip does not tell its index. Set PIP_INDEX_URL.")
    return found[1].rstrip("/")


def get(url: str, headers: dict[str, str], tries: int = 4) -> tuple[int, bytes]:
    try:
        with urllib.request.urlopen(urllib.request.Request(url, headers=headers), timeout=120) as response:
            return response.status, response.read()
    except (OSError, http.client.HTTPException) as error:
        refused = isinstance(error, urllib.error.HTTPError) and error.code < 500
        if refused or tries == 1:
            raise
        time.sleep(2)
        return get(url, headers, tries - 1)


def final_releases(name: str) -> dict[str, list[File]]:
    page = f"{index_url()}/{name}/"
    releases = defaultdict(list)
    for entry in json.loads(get(page, {"Accept": "application/vnd.pypi.simple.v1+json"})[1])["files"]:
        found = re.match(r"\D.*?-(\d+\.\d+(?:\.\d+)*(?:\.post\d+)?)(-.*\.whl|\.tar\.gz)$", entry["filename"])
        if found and not entry.get("yanked") and entry["filename"][: found.start(1)].count(".") == 0:
            url = urllib.parse.urljoin(page, entry["url"])
            releases[found[1]].append(File(entry["filename"], url, entry["size"], entry["upload-time"][:10]))
    return releases


def file_to_read(files: list[File]) -> File:
    return min(files, key=lambda f: ([not re.search(kind + "$", f.name) for kind in FILE_KINDS], f.name))


def series_of(library: Library) -> list[Series]:
    releases = final_releases(library.name)
    patches = defaultdict(list)
    for version in sorted(releases, key=numbers):
        patches[numbers(version)[:2]].append(version)
    result: list[Series] = []
    for minor, versions in patches.items():
        files = releases[versions[-1]]
        if minor >= numbers(library.since) and (result or min(file.day for file in files) >= EARLIEST):
            first_day = min(file.day for version in versions for file in releases[version])
            result.append(Series(f"{minor[0]}.{minor[1]}", first_day, versions[-1], file_to_read(files), tuple(files)))
    return result
