"""Carries compiled modules from one new environment to the next: kept_bytecode.py keep|restore ZIP

A member is named by its module's path and the hash of its source, so an edited module never gets another's code.
"""

import glob
import hashlib
import importlib.util
import os
import struct
import sys
import sysconfig
import zipfile

SITE = sysconfig.get_paths()["purelib"]


def header_for(source: str) -> bytes:
    """That of a .pyc which is current for this source, as Python 3.7 and later write it."""
    status = os.stat(source)
    return importlib.util.MAGIC_NUMBER + struct.pack("<III", 0, int(status.st_mtime) & 0xFFFFFFFF, status.st_size)


def member_for(source: str) -> str:
    with open(source, "rb") as file:
        digest = hashlib.sha256(importlib.util.MAGIC_NUMBER + file.read()).hexdigest()
    return digest + "/" + os.path.relpath(source, SITE).replace(os.sep, "/")


def keep(archive: zipfile.ZipFile) -> None:
    pattern = os.path.join(glob.escape(SITE), "**", "__pycache__", f"*.{sys.implementation.cache_tag}.pyc")
    for compiled in glob.iglob(pattern, recursive=True):
        source = importlib.util.source_from_cache(compiled)
        if os.path.isfile(source):
            with open(compiled, "rb") as file:
                if file.read(16) == header_for(source):
                    archive.writestr(member_for(source), file.read())


def restore(archive: zipfile.ZipFile) -> None:
    for member in archive.namelist():
        source = os.path.join(SITE, *member.split("/")[1:])
        compiled = importlib.util.cache_from_source(source)
        if os.path.isfile(source) and not os.path.exists(compiled) and member_for(source) == member:
            content = header_for(source) + archive.read(member)
            os.makedirs(os.path.dirname(compiled), exist_ok=True)
            # A file that is cut short would make the import fail, so it gets its name only when it is whole.
            with open(compiled + ".1", "wb") as file:
                file.write(content)
            os.replace(compiled + ".1", compiled)


def main(action: str, path: str) -> None:
    with zipfile.ZipFile(path, "w" if action == "keep" else "r") as archive:
        (keep if action == "keep" else restore)(archive)


if __name__ == "__main__":
    main(*sys.argv[1:])
