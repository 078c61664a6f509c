"""Runs torch-setup as a user would: the Linux build directly, the Windows build under Wine."""

import contextlib
import hashlib
import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WINE = ROOT / "tests/wine"
NATIVE_BUILD = ROOT / os.environ.get("TORCH_SETUP_NATIVE_BUILD", "build/native")
UV = NATIVE_BUILD / "bin/uv/uv"
WINDOWS_BUILD = ROOT / "build/windows"
LINUX_BUILD = ROOT / "build/linux"
RTX_4060 = "NVIDIA GeForce RTX 4060 Laptop GPU|560.94|12 6|8 9|8188|28e010de"


def wait_for(condition, seconds=300, pause=0.01):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)


def snapshot(folder):
    """Every entry below the folder, byte for byte."""

    def state(path):
        if path.is_symlink() or path.is_dir():
            return str(path.readlink()) if path.is_symlink() else None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha1").hexdigest()

    return {str(path.relative_to(folder)): state(path) for path in folder.rglob("*")}


class Answer(dict):
    """The JSON document, with the exit status and stderr."""

    def __init__(self, status, stdout, stderr):
        assert stdout.strip(), f"no document; exit {status}\n{stderr}"
        super().__init__(json.loads(stdout))
        self.status, self.stderr = status, stderr

    def __repr__(self):
        return f"exit {self.status}: {self.get('error')}\n{self.stderr}"

    @property
    def outcome(self):
        return self.status, self.get("error", {}).get("code")

    def codes(self, key):
        return [entry.get("code", entry.get("id")) for entry in self.get(key, [])]

    def note(self, code):
        return " ".join(note["message"] for note in self.get("notes", []) if note["code"] == code)


class Running:
    def __init__(self, program, command, folder):
        self.program = program
        self.out, self.err = (folder / f"{time.monotonic_ns()}.{name}" for name in ("out", "err"))
        with self.out.open("w") as out, self.err.open("w") as err:
            self.process = subprocess.Popen(
                command, env=program.env, cwd=program.cwd, stdin=subprocess.DEVNULL, stdout=out, stderr=err
            )

    def wait_until(self, condition):
        wait_for(lambda: condition() or self.process.poll() is not None, pause=self.program.pause)
        assert self.process.poll() is None, f"it ended first\n{self.err.read_text()}"

    def signal(self, number):
        # Under Wine our child is only the sandbox around the program.
        for pid, command in self.program.processes().items():
            if command[0].endswith(("torch-setup", "torch-setup.exe")):
                os.kill(pid, number)

    def kill(self):
        self.signal(signal.SIGKILL)
        self.process.wait()
        wait_for(lambda: not self.program.processes(), 20, self.program.pause)

    def answer(self):
        deadline = time.monotonic() + 900
        # Meanwhile too, since what is staged is gone at the end.
        while self.process.poll() is None:
            assert time.monotonic() < deadline, "it never ended"
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(2)
            self.program.check_path_lengths()
        return Answer(self.process.returncode, self.out.read_text(), self.err.read_text())


class Program:
    """With its own state folder, no source at all, and no GPU, until a test gives it some."""

    os = "linux"
    stand_ins = NATIVE_BUILD / "stand-ins"
    sandbox = ()
    pause = 0.01  # between two looks at a running program

    def __init__(self, folder):
        self.folder = self.cwd = self.profile = folder
        self.home = folder / "home"
        self.command = [NATIVE_BUILD / "bin/torch-setup"]
        theirs = (
            "PYTHON",
            "PIP_INDEX",
            "HF_HOME",
            "HF_HUB_CACHE",
            "HF_ENDPOINT",
            "HF_TOKEN",
            "TORCH_HOME",
            "XDG_CACHE",
        )
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(theirs)}
        self.env |= {"TORCH_SETUP_HOME": self.path(self.home), "STARTED_BY_TEST": str(folder)}
        self.use_sources({"format": 1})
        self.isolate()

    def isolate(self):
        self.env |= {
            "HOME": str(self.folder),
            "PATH": f"/usr/bin:/bin:{Path(shutil.which('micromamba') or '/').parent}",
        }

    def path(self, path):
        return str(path)

    def use_sources(self, sources):
        (self.folder / "sources.json").write_text(json.dumps(sources))
        self.env["TORCH_SETUP_SOURCES"] = self.path(self.folder / "sources.json")

    def install_driver(self, *parts):
        """Of "smi", "cuda" and "nvml". Each then answers as its STAND_IN_ variable says."""
        folder = self.folder / "driver"
        folder.mkdir(exist_ok=True)
        for part in parts:
            name = {"smi": "nvidia-smi", "cuda": "libcuda.so.1", "nvml": "libnvidia-ml.so.1"}[part]
            shutil.copy(self.stand_ins / name, folder)
        self.env |= {"PATH": f"{folder}:{self.env['PATH']}", "LD_LIBRARY_PATH": str(folder)}

    def give_gpu(self, card=RTX_4060):
        self.install_driver("smi")
        self.env["STAND_IN_SMI"] = card

    def give_pci_devices(self, *devices, driver="32.0.31041.5005"):
        """Display devices, each as "vendor:device". Only this program's runs see them."""
        bus = self.folder / "pci"
        shutil.rmtree(bus, ignore_errors=True)
        bus.mkdir()
        for number, ids in enumerate(devices):
            vendor, device = ids.split(":")
            files = {"vendor": f"0x{vendor}", "device": f"0x{device}", "class": "0x030000"}
            files |= {"uevent": f"PCI_ID={ids.upper()}"} | ({"driver": ""} if driver else {})
            (bus / f"0000:0{number}:00.0").mkdir()
            for name, text in files.items():
                (bus / f"0000:0{number}:00.0" / name).write_text(text + "\n")
        self.sandbox = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", "/sys", "--bind", bus, "/sys/bus/pci/devices"]

    def start(self, *arguments):
        words = [self.path(word) if isinstance(word, Path) else word for word in arguments]
        words.insert(words.index("--") if "--" in words else len(words), "--json")
        return Running(self, [*self.sandbox, *self.command, *words], self.folder)

    def __call__(self, *arguments):
        return self.start(*arguments).answer()

    def install(self, name, *options):
        """Into a new venv of that name in the test's folder, which it gives."""
        answer = self("install", "--env", "venv", "--prefix", self.folder / name, "--yes", *options)
        assert answer.status == 0, answer
        return self.folder / name

    def check_path_lengths(self):
        """Linux has no limit that matters."""

    def on_this_system(self, command):
        return [*self.sandbox, *command]

    def run(self, *command):
        """Any other program, as this user."""
        options = {"env": self.env, "cwd": self.cwd, "stdin": subprocess.DEVNULL, "errors": "replace"}
        return subprocess.run(self.on_this_system(command), capture_output=True, text=True, **options)

    def launch(self, *command):
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(self.on_this_system(command), env=self.env, **quiet)

    def python(self, env, *arguments):
        return self.run(env / ("python.exe" if self.os == "windows" else "bin/python"), *arguments)

    def processes(self):
        """Those that this program started, and their descendants."""
        found = {}
        mark = f"STARTED_BY_TEST={self.folder}\0".encode()
        # Tests poll this, so it reads as little as it can.
        for pid in filter(str.isdigit, os.listdir("/proc")):
            try:
                with open(f"/proc/{pid}/environ", "rb", buffering=0) as variables:
                    if mark in variables.read():
                        found[int(pid)] = Path(f"/proc/{pid}/cmdline").read_text().split("\0")
            except OSError:
                continue
        # Wine starts these on demand, and ends them when it likes.
        wines_own = ("conhost.exe", "explorer.exe", "rpcss.exe", "services.exe", "svchost.exe")
        wines_own += ("plugplay.exe", "winedevice.exe")
        not_ours = (*wines_own, "llvm-symbolizer-19")  # a sanitizer's, which ends a moment after the program
        return {pid: words for pid, words in found.items() if words[0] and not words[0].endswith(not_ours)}

    def close(self):
        for pid in self.processes():
            subprocess.run(["kill", "-9", str(pid)], check=False, capture_output=True)


class WindowsProgram(Program):
    os = "windows"
    stand_ins = WINDOWS_BUILD / "cmake/stand-ins"
    pause = 0.1

    def __init__(self, folder, wine):
        self.wine = wine
        self.device_keys = []
        super().__init__(folder)
        self.profile = wine.profile
        self.command = self.on_this_system([WINDOWS_BUILD / "portable/torch-setup.exe"])

    def on_this_system(self, command):
        return [*self.wine.launcher, WINE, *command]

    def check_path_lengths(self):
        """Wine has no limit, but Windows refuses a file of 260 characters and a folder of 248."""
        drive_c = self.wine.drive_c
        # find lists only the long ones, since this runs every two seconds. The self-test's is too long on purpose.
        find = ["find", self.folder, drive_c / "users", drive_c / "TorchSetup", "-name", "d" * 60 + "*", "-prune"]
        find += ["-o", "-path", "?" * 246 + "*", "-printf", "%y%p\n"]
        for line in subprocess.run(find, capture_output=True, errors="replace").stdout.splitlines():
            name = "C:" + line[1:].removeprefix(str(drive_c))
            assert len(name) < (248 if line[0] == "d" else 260), f"too long for Windows: {name}"

    def variables_in_terminal(self, env):
        (self.folder / "show.bat").write_text(f'@call "{self.path(env)}\\.torch-setup\\activate.cmd"\r\n@set\r\n')
        return dict(line.partition("=")[::2] for line in self.run("cmd", "/c", "show.bat").stdout.splitlines())

    def isolate(self):
        self.env |= self.wine.variables

    def path(self, path):
        return "Z:" + str(path).replace("/", "\\")

    def install_driver(self, *parts):
        for part in parts:
            name = {"smi": "nvidia-smi.exe", "cuda": "nvcuda.dll", "nvml": "nvml.dll"}[part]
            shutil.copy(self.stand_ins / name, self.wine.system32)

    def give_pci_devices(self, *devices, driver="32.0.31041.5005"):
        while self.device_keys:
            self.wine.delete_registry(self.device_keys.pop())
        root, display = r"HKLM\System\CurrentControlSet", "{4d36e968-e325-11ce-bfc1-08002be10318}"
        for number, ids in enumerate(devices):
            hardware = "PCI\\VEN_{}&DEV_{}".format(*ids.upper().split(":"))
            self.device_keys += [rf"{root}\Enum\{hardware}", rf"{root}\Control\Class\{display}\010{number}"]
            values = {"ClassGUID": display, "HardwareID": [hardware, hardware + "&CC_0300"]}
            if driver:
                values |= {"Service": "display", "Driver": rf"{display}\010{number}"}
                self.wine.set_registry(self.device_keys[-1], DriverVersion=driver)
            self.wine.set_registry(self.device_keys[-2] + r"\0", **values)

    def close(self):
        super().close()
        self.give_pci_devices()
        self.wine.remove_driver()
        self.check_path_lengths()
