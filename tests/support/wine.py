"""A fresh Windows under Wine, with a screen of its own."""

import contextlib
import os
import re
import shutil
import struct
import subprocess
from pathlib import Path

from .program import WINE, wait_for

# By its full path, which spares Wine a second process to look for it.
REG = r"C:\windows\system32\reg.exe"


class Wine:
    def __init__(
        self, folder, user="student", offline=False, small_system_drive=False, chinese=False, zoom=1, cpu=None
    ):
        self.holder, self.drive_c = None, folder / "drive_c"
        # A program and Wine's server answer each other sooner on one CPU. The program is still told of all of them.
        self.launcher = [] if cpu is None else ["taskset", "--cpu-list", str(cpu)]
        if offline or small_system_drive:
            self.enter_namespace("--net" if offline else "--mount")
        if small_system_drive:
            self.drive_c.mkdir(parents=True)
            subprocess.run([*self.launcher, "mount", "-t", "tmpfs", "-o", "size=2G", "c", self.drive_c], check=True)
            self.drive_c = Path(f"/proc/{self.holder.pid}/root{self.drive_c}")
        self.system32 = self.drive_c / "windows/system32"
        self.driver_store = self.system32 / "DriverStore/FileRepository"
        self.profile = self.drive_c / "users" / user
        # Without -noreset, a program that connects just as the last one leaves gets no screen.
        self.screen = subprocess.Popen(
            ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", f"{1366 * zoom}x{768 * zoom}x24"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        display = self.screen.stdout.readline().decode().strip()
        self.variables = {"WINEPREFIX": str(folder), "DISPLAY": f":{display}", "USER": user}
        if chinese:
            # Wine takes its code page from the name of the locale, and the toolchain has only this one.
            (folder / "locales").mkdir(parents=True)
            (folder / "locales/zh_CN.UTF-8").symlink_to("/usr/lib/locale/C.utf8")
            self.variables["WINE_LOCALES"] = str(folder / "locales")
        self.run("--server", "--persistent")
        self.run("wineboot", "--init")
        self.zoom = zoom
        if zoom != 1:
            self.set_registry(r"HKCU\Control Panel\Desktop", LogPixels=96 * zoom)
            self.restart()

    @contextlib.contextmanager
    def restoring_drive(self):
        """Deletes what was added to C: meanwhile, so that tests which share a Wine do not meet each other's files."""

        def entries():
            walk = (each for top in self.drive_c.iterdir() if top.name != "windows" for each in [top, *top.rglob("*")])
            return set(walk)

        before = entries()
        yield
        for path in sorted(entries() - before):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink(missing_ok=True)

    @contextlib.contextmanager
    def version(self, name):
        assert self.run("winecfg", "-v", name) == 0
        try:
            yield
        finally:
            self.run("winecfg", "-v", "win10")

    def enter_namespace(self, kind):
        """Wine's server opens the files and sockets, so it must be in there too."""
        hold = ["unshare", "--map-root-user", kind, "sh", "-c", "echo; exec sleep infinity"]
        self.holder = subprocess.Popen(hold, stdout=subprocess.PIPE)
        self.holder.stdout.readline()
        self.launcher += ["nsenter", f"--target={self.holder.pid}", "--user", kind, "--preserve-credentials"]

    def hide_host_drive(self):
        """Z: becomes a network drive. Otherwise the default folder would be there whenever it is roomier than C:."""
        self.set_registry(r"HKLM\Software\Wine\Drives", **{"z:": "network"})
        self.restart()

    def fill_system_drive(self, leaving):
        with (self.drive_c / "filler").open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(self.drive_c).free - leaving)

    def restart(self):
        """Ends every program and forgets volatile keys. Booting then does the renames that waited for it."""
        for step in ("--kill", "--wait", "--persistent"):
            self.run("--server", step)
        self.run("wineboot")

    def script(self, program, *lines):
        """What support/windows/stand_in_program.cpp does under that name. Its earlier starts are forgotten."""
        (self.drive_c / "stand-ins").mkdir(exist_ok=True)
        (self.drive_c / f"stand-ins/{program}.txt").write_text("\n".join(lines))
        (self.drive_c / f"stand-ins/{program}.log").write_text("")

    def script_of(self, program):
        return (self.drive_c / f"stand-ins/{program}.txt").read_text()

    def starts_of(self, program):
        return (self.drive_c / f"stand-ins/{program}.log").read_text(errors="replace").splitlines()

    def run(self, *command, **variables):
        # No pipes: Wine's background programs would inherit them and keep them open.
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.run(
            [*self.launcher, WINE, *command], env=os.environ | self.variables | variables, timeout=600, **quiet
        ).returncode

    def set_registry(self, key, **values):
        for name, value in values.items():
            kind = {int: "REG_DWORD", list: "REG_MULTI_SZ", bytes: "REG_BINARY", str: "REG_SZ"}[type(value)]
            data = (
                "\\0".join(value)
                if isinstance(value, list)
                else value.hex()
                if isinstance(value, bytes)
                else str(value)
            )
            assert self.run(REG, "add", key, "/v", name, "/t", kind, "/d", data, "/f") == 0

    def delete_registry(self, key):
        self.run(REG, "delete", key, "/f")

    @contextlib.contextmanager
    def proxy(self, server, by_script):
        """Sets the proxy as Internet Options does, in the one binary value that WinHTTP reads."""
        address = f"127.0.0.1:{server.server_port}"
        script = (
            f'function FindProxyForURL(url, host) {{ return host == "mirror.invalid" ? "PROXY {address}" : "DIRECT"; }}'
        )
        server.pages["/proxy.pac"] = (script, "application/x-ns-proxy-autoconfig")
        fields = (
            ("", "", server.url + "/proxy.pac") if by_script else (f"http={address};https={address}", "<local>", "")
        )
        value = struct.pack("<3I", 0x46, 1, 5 if by_script else 3)
        value += b"".join(struct.pack("<I", len(text)) + text.encode() for text in fields) + bytes(32)
        key = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Internet Settings\Connections"
        self.set_registry(key, DefaultConnectionSettings=value)
        try:
            yield
        finally:
            self.delete_registry(key)

    def remove_driver(self):
        for name in ("nvidia-smi.exe", "nvcuda.dll", "nvml.dll"):
            (self.system32 / name).unlink(missing_ok=True)
        for folder in self.driver_store.glob("nv*"):
            shutil.rmtree(folder)

    def on_screen(self, *command):
        return subprocess.run(command, env=os.environ | self.variables, capture_output=True, text=True).stdout

    def window(self, title):
        return self.on_screen("xdotool", "search", "--onlyvisible", "--name", title).split()

    def wait_for_window(self, title):
        wait_for(lambda: self.window(title), 120, pause=0.25)

    def wait_for_no_window(self):
        wait_for(lambda: not self.window("Torch Setup$"), 60, pause=0.25)

    def press_until(self, keys, title, then):
        """A page ignores its main key until it is ready."""

        def press():
            for window in self.window(title)[:1]:
                # With no window manager, only a click surely activates a window. This spot of the sidebar is empty.
                click = ["mousemove", "--window", window, "60", str(400 * self.zoom), "click", "1"]
                self.on_screen("xdotool", "windowfocus", window, *click, "sleep", "0.7", "key", keys, "sleep", "1")
            return then()

        wait_for(press, 900)

    def click(self, title, x, y):
        for window in self.window(title)[:1]:
            self.on_screen("xdotool", "mousemove", "--window", window, str(x), str(y), "click", "1", "sleep", "2")

    def click_main_button(self, title):
        """It is the one large patch of blue."""
        mask = (
            "-fill black -fuzz 12% +opaque #005fb8 -fill white +opaque black -define connected-components:verbose=true"
        )
        for window in self.window(title)[:1]:
            patches = self.on_screen("convert", f"x:{window}", *mask.split(), "-connected-components", "4", "null:")
            for height, x, y, area in re.findall(r"\d+x(\d+)\S+ ([\d.]+),([\d.]+) (\d+) \w+\((?:255|100%)", patches):
                if int(area) > 1000 and 15 < int(height) < 50:
                    return self.click(title, round(float(x)), round(float(y)))

    def photograph(self, name):
        if folder := os.environ.get("TORCH_SETUP_SCREENSHOTS"):
            self.on_screen("sh", "-c", 'sleep 4; import -window root "$0"', Path(folder) / f"wine-{name}.png")

    def go_through(self, titles):
        """Presses Enter on each page, as someone who accepts every default, or else "Choose each step"."""
        for title, following in zip(titles, [*titles[1:], None], strict=True):
            keys = "alt+c" if (title, following) == ("Welcome", "Your GPU") else "Return"
            page = f"^{title} - "
            wait_for(lambda page=page: self.window(page) or self.window("^Not working yet - "), 900, pause=0.5)
            assert self.window(page), "the install did not verify"
            self.photograph(title)
            if title == "Download and install":
                wait_for(lambda page=page: not self.window(page), 1200, pause=1)
            else:
                self.press_until(keys, page, lambda page=page: not self.window(page))

    def close(self):
        self.run("--server", "--kill")
        self.screen.terminate()
        if self.holder:
            self.holder.kill()
