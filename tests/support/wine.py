"""A fresh Windows under Wine, with a screen of its own."""

import contextlib
import os
import shutil
import struct
import subprocess

from .program import WINE, wait_for


class Wine:
    def __init__(self, folder, user="student"):
        self.drive_c = folder / "drive_c"
        self.system32 = self.drive_c / "windows/system32"
        self.driver_store = self.system32 / "DriverStore/FileRepository"
        self.profile = self.drive_c / "users" / user
        # Without -noreset, a program that connects just as the last one leaves gets no screen.
        self.screen = subprocess.Popen(
            ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1366x768x24"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        display = self.screen.stdout.readline().decode().strip()
        self.variables = {"WINEPREFIX": str(folder), "DISPLAY": f":{display}", "USER": user}
        self.run("--server", "--persistent")
        self.run("wineboot", "--init")

    def run(self, *command, **variables):
        # No pipes: Wine's background programs would inherit them and keep them open.
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.run(
            [WINE, *command], env=os.environ | self.variables | variables, timeout=600, **quiet
        ).returncode

    def set_registry(self, key, **values):
        for name, value in values.items():
            kind = "REG_DWORD" if isinstance(value, int) else "REG_MULTI_SZ" if isinstance(value, list) else "REG_SZ"
            data = "\\0".join(value) if isinstance(value, list) else str(value)
            assert self.run("reg", "add", key, "/v", name, "/t", kind, "/d", data, "/f") == 0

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
        self.run("reg", "add", key, "/v", "DefaultConnectionSettings", "/t", "REG_BINARY", "/d", value.hex(), "/f")
        try:
            yield
        finally:
            self.run("reg", "delete", key, "/f")

    def remove_driver(self):
        for name in ("nvidia-smi.exe", "nvcuda.dll", "nvml.dll"):
            (self.system32 / name).unlink(missing_ok=True)
        for folder in self.driver_store.glob("nv*"):
            shutil.rmtree(folder)

    def on_screen(self, *command):
        return subprocess.run(command, env=os.environ | self.variables, capture_output=True, text=True).stdout

    def window(self, title):
        return self.on_screen("xdotool", "search", "--onlyvisible", "--name", title).split()

    def press_until(self, keys, title, then):
        """A page ignores its main key until it is ready."""

        def press():
            for window in self.window(title)[:1]:
                # With no window manager, only a click surely activates a window. This spot of the sidebar is empty.
                click = ["mousemove", "--window", window, "60", "400", "click", "1"]
                self.on_screen("xdotool", "windowfocus", window, *click, "sleep", "0.7", "key", keys, "sleep", "1")
            return then()

        wait_for(press, 900)

    def close(self):
        self.run("--server", "--kill")
        self.screen.terminate()
