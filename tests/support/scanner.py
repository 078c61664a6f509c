"""A stand-in virus scanner on Wine's C:. Linux tells it of new files, since Wine's own watch misses deep folders."""

import contextlib
import ctypes
import os
import select
import struct
import subprocess
import threading

from .program import WindowsProgram

CREATED_OR_MOVED_IN, IS_FOLDER = 0x100 | 0x80, 0x40000000
libc = ctypes.CDLL(None)


class Scanner:
    def __init__(self, folder, wine):
        self.program, self.drive, self.log = WindowsProgram(folder, wine), str(wine.drive_c), folder / "held.txt"
        command = self.program.on_this_system([self.program.stand_ins / "stand-in-scanner.exe"])
        with self.log.open("w") as log:
            self.holder = subprocess.Popen(command, env=self.program.env, stdin=subprocess.PIPE, stdout=log, bufsize=0)
        self.events, self.folders, self.closing = libc.inotify_init(), {}, threading.Event()
        self.watch(self.drive)
        self.thread = threading.Thread(target=self.follow)
        self.thread.start()

    def watch(self, top):
        """Gives the files that are there already."""
        self.folders[libc.inotify_add_watch(self.events, os.fsencode(top), CREATED_OR_MOVED_IN)] = top
        files = []
        with contextlib.suppress(OSError), os.scandir(top) as entries:
            for entry in entries:
                files += self.watch(entry.path) if entry.is_dir(follow_symlinks=False) else [entry.path]
        return files

    def follow(self):
        while not self.closing.is_set():
            data = os.read(self.events, 1 << 16) if select.select([self.events], [], [], 0.1)[0] else b""
            while data:
                number, mask, _, length = struct.unpack_from("iIII", data)
                name, data = os.fsdecode(data[16 : 16 + length].rstrip(b"\0")), data[16 + length :]
                path = f"{self.folders.get(number)}/{name}"
                for file in self.watch(path) if mask & IS_FOLDER else [path] if name else []:
                    self.holder.stdin.write(("C:" + file.removeprefix(self.drive).replace("/", "\\") + "\n").encode())

    def held(self):
        return self.log.read_text(errors="replace").splitlines()

    def has_held(self, ending):
        return any(name.endswith(ending) for name in self.held())

    def close(self):
        self.closing.set()
        self.thread.join()
        os.close(self.events)
        self.holder.stdin.close()
        self.program.close()
