"""Finds the library that keeps torch from loading, on Windows with Python 3.6 and later.

Its last line is JSON, whose "fault" is worded as torch and ctypes word theirs, so that the same rules recognise it.
"""

import contextlib
import ctypes
import glob
import importlib
import importlib.util
import json
import mmap
import os
import struct
import sys
from typing import Any, List, Optional, Set

NOT_FOUND = 126
SEARCH_ITS_FOLDER, SEARCH_DEFAULT_FOLDERS = 0x100, 0x1000
windows: Any = ctypes  # the type checker runs on Linux, where ctypes lacks these names
kernel32 = windows.WinDLL("kernel32.dll", use_last_error=True)
kernel32.LoadLibraryExW.restype = ctypes.c_void_p


def load_error(library: str) -> int:
    """0 when it loads."""
    flags = SEARCH_DEFAULT_FOLDERS | (SEARCH_ITS_FOLDER if os.path.isabs(library) else 0)
    return 0 if kernel32.LoadLibraryExW(library, None, flags) else int(windows.get_last_error())


def imports_of(path: str) -> List[str]:
    """The names in the import table of a 64-bit library. The offsets are those of Microsoft's "PE Format"."""
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as image:
        (header,) = struct.unpack_from("<I", image, 0x3C)
        count, optional_size = struct.unpack_from("<H12xH", image, header + 6)
        table = header + 24 + optional_size
        sections = [struct.unpack_from("<8xII4xI", image, table + 40 * index) for index in range(count)]

        def offset_of(address: int) -> int:
            return int(next(raw + address - start for size, start, raw in sections if 0 <= address - start < size))

        (directory,) = struct.unpack_from("<I", image, header + 24 + 120)
        names = []
        while directory:
            (name,) = struct.unpack_from("<12xI", image, offset_of(directory))
            if not name:
                break
            start = offset_of(name)
            names.append(image[start : image.find(b"\0", start)].decode("ascii"))
            directory += 20
        return names


def describe(library: str, error: int) -> str:
    return '[WinError {}] {} Error loading "{}"'.format(error, windows.FormatError(error).strip(), library)


def fault_of(path: str, folder: str, seen: Set[str]) -> Optional[str]:
    """Windows blames a library for any fault of those that it imports, so this follows the imports down."""
    error = load_error(path)
    if not error:
        return None
    seen.add(path.lower())
    try:
        imported = imports_of(path)
    except (OSError, ValueError, struct.error, StopIteration):
        return describe(path, error)  # the file itself is damaged or blocked
    for name in imported:
        own = os.path.join(folder, name)
        if os.path.exists(own):
            fault = None if own.lower() in seen else fault_of(own, folder, seen)
            if fault:
                return fault
        elif load_error(name) == NOT_FOUND:
            return "Could not find module '{}', which {} needs.".format(name, os.path.basename(path))
        elif load_error(name):
            return describe(name, load_error(name))
    return describe(path, error)


def main() -> None:
    kernel32.SetErrorMode(1)  # no message boxes
    spec = importlib.util.find_spec("torch")
    if not spec or not spec.origin:
        sys.exit("torch is not installed")
    package = os.path.dirname(spec.origin)
    # The import fails, but first it tells Windows where to look and loads NVIDIA's libraries.
    with contextlib.suppress(Exception):
        importlib.import_module("torch")
    folder = os.path.join(package, "lib")
    libraries = glob.glob(os.path.join(glob.escape(package), "_C*.pyd"))
    libraries += sorted(glob.glob(os.path.join(glob.escape(folder), "*.dll")))
    faults = (fault_of(library, folder, set()) for library in libraries)
    print("\n" + json.dumps({"fault": next(filter(None, faults), None)}))


if __name__ == "__main__":
    main()
