"""The Python files of a wheel or source archive. Of a wheel, only the ranges that hold them are fetched."""

import io
import pickle
import re
import struct
import tarfile
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from index import File, get
from library import Library, matches

TAIL_BYTES = 1 << 18
# Fetching a gap of this size is quicker than another request.
GAP_BYTES = 1 << 20
# The local header's extra field has a length of its own, which the directory does not give.
HEADER_ALLOWANCE = 1024


@dataclass(frozen=True)
class Member:
    checksum: int
    deflated: bool
    stored: bytes

    def content(self) -> bytes:
        return zlib.decompress(self.stored, -zlib.MAX_WBITS) if self.deflated else self.stored


@dataclass(frozen=True)
class Archive:
    paths: list[str]
    members: dict[str, Member]


class RemoteFile(io.RawIOBase):
    def __init__(self, file: File) -> None:
        self.file = file
        self.position = 0
        self.pieces: list[tuple[int, bytes]] = []
        self.piece(max(0, file.size - TAIL_BYTES), file.size)

    def piece(self, start: int, end: int) -> bytes:
        end = min(end, self.file.size)
        if start >= end:
            return b""
        for offset, data in self.pieces:
            if offset <= start and end <= offset + len(data):
                return data[start - offset : end - offset]
        status, data = get(self.file.url, {"Range": f"bytes={start}-{end - 1}"})
        self.pieces.append((start, data) if status == 206 else (0, data))
        return data if status == 206 else data[start:end]

    def seek(self, offset: int, whence: int = 0) -> int:
        self.position = offset + (0, self.position, self.file.size)[whence]
        return self.position

    def read(self, size: int = -1) -> bytes:
        data = self.piece(self.position, self.file.size if size < 0 else self.position + size)
        self.position += len(data)
        return data


def module_of(path: str) -> str | None:
    found = re.fullmatch(r"([\w/]+?)(/__init__)?(\.pyi?|(\.[\w-]+)?\.(so|pyd))", path)
    return found[1].replace("/", ".") if found else None


def is_test(module: str) -> bool:
    return re.search(r"\.(tests|conftest|setup|test_\w+|\w+_test)(\.|$)", module) is not None


def is_wanted(library: Library, path: str) -> bool:
    if matches(library.binary, path):
        return True
    module = module_of(path)
    if not module or module.split(".")[0] not in library.modules or library.depth == "modules":
        return False
    return path.endswith((".py", ".pyi")) and ".tests." not in module + "." and not matches(library.unread, module)


def read_wheel(library: Library, file: File) -> Archive:
    remote = RemoteFile(file)
    with zipfile.ZipFile(remote) as wheel:
        entries = {re.sub(r"^[^/]+\.data/(pure|plat)lib/", "", entry.filename): entry for entry in wheel.infolist()}
    wanted = {path: entry for path, entry in entries.items() if is_wanted(library, path)}
    ranges: list[list[int]] = []
    for entry in sorted(wanted.values(), key=lambda entry: entry.header_offset):
        end = entry.header_offset + HEADER_ALLOWANCE + entry.compress_size
        if ranges and entry.header_offset - ranges[-1][1] < GAP_BYTES:
            ranges[-1][1] = end
        else:
            ranges.append([entry.header_offset, end])
    for start, end in ranges:
        remote.piece(start, end)
    members = {}
    for path, entry in wanted.items():
        lengths = struct.unpack("<26xHH", remote.piece(entry.header_offset, entry.header_offset + 30))
        start = entry.header_offset + 30 + sum(lengths)
        stored = remote.piece(start, start + entry.compress_size)
        members[path] = Member(entry.CRC, entry.compress_type == zipfile.ZIP_DEFLATED, stored)
    return Archive(list(entries), members)


def read_source_archive(library: Library, file: File) -> Archive:
    archive = Archive([], {})
    with tarfile.open(fileobj=io.BytesIO(get(file.url, {})[1])) as tar:
        for entry in tar:
            path = re.sub(r"^[^/]+/(src/|lib/)?", "", entry.name)
            archive.paths.append(path)
            if entry.isfile() and is_wanted(library, path) and (stream := tar.extractfile(entry)):
                content = stream.read()
                archive.members[path] = Member(zlib.crc32(content), False, content)
    return archive


def read_archive(library: Library, file: File, cache: Path) -> Archive:
    kept = cache / "archives" / file.name
    if kept.exists():
        archive: Archive = pickle.loads(kept.read_bytes())
        if all(path in archive.members for path in archive.paths if is_wanted(library, path)):
            return Archive(archive.paths, {p: m for p, m in archive.members.items() if is_wanted(library, p)})
    archive = (read_wheel if file.name.endswith(".whl") else read_source_archive)(library, file)
    keep(kept, pickle.dumps(archive))
    return archive


def keep(path: Path, content: bytes) -> None:
    """An interrupted run must not leave half a file in the cache."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(content)
    partial.replace(path)
