"""What the stand-ins for ssh.exe and wsl.exe do. They refuse what the real ones lack, and end in a real ssh."""

import contextlib
import os
import queue
import shutil
import socketserver
import struct
import subprocess
import tempfile
import threading
from pathlib import Path, PureWindowsPath

LXSS = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Lxss\{1}"
# ssh runs this with its question, and the relay answers through two pipes beside it.
ASKPASS = '#!/bin/sh\nprintf %s "$1" >"$0.question"\ncat "$0.answer"\n'


class Session(socketserver.StreamRequestHandler):
    def send(self, kind, content):
        with self.lock, contextlib.suppress(OSError):
            self.request.sendall(kind + struct.pack("<I", len(content)) + content)

    def frames(self):
        with contextlib.suppress(OSError):
            while len(head := self.rfile.read(5)) == 5:
                yield head[:1], self.rfile.read(struct.unpack("<I", head[1:])[0])

    def end(self, status, output=b"", errors=b""):
        for kind, content in ((b"o", output), (b"e", errors), (b"x", str(status).encode())):
            self.send(kind, content)
        for _ in self.frames():
            pass

    def handle(self):
        self.lock = threading.Lock()
        start = next(self.frames())[1].decode("utf-16-le").split("\0")
        console, askpass, require, display, utf8, program, *words = start
        if PureWindowsPath(program).name == "wsl.exe":
            self.be_wsl(words, "utf-8" if utf8 == "1" else "utf-16-le")
        else:
            is_forced = require == "force" and self.server.ssh_version >= (8, 4)
            self.be_ssh(words, can_ask=bool(askpass) and (is_forced or (bool(display) and not console)))

    def be_wsl(self, words, encoding):
        code = self.server.wsl_fault
        if words[:2] != ["~", "-d"] or words[3:4] != ["--exec"]:
            code = "Wsl/E_INVALIDARG"
        elif words[2] != "Ubuntu":
            code = "Wsl/Service/WSL_E_DISTRO_NOT_FOUND"
        if code:
            return self.end(4294967295, f"出错了。\r\n错误代码: {code}\r\n".encode(encoding))
        return self.relay(
            ["ssh", "-F", self.server.lab.config, "lab", "env", "WSL_DISTRO_NAME=Ubuntu", *words[4:]], False
        )

    def be_ssh(self, words, can_ask):
        if words == ["-V"]:
            return self.end(0, errors=b"OpenSSH_for_Windows_%d.%dp1, LibreSSL 3.0.2\r\n" % self.server.ssh_version)
        if any(word.startswith(("Control", "-M", "-S")) for word in words):
            return self.end(255, errors=b"getsockname failed: Not a socket\r\n")
        # The lab's settings stand for the user's own. A later -F replaces them.
        return self.relay(
            [
                "ssh",
                "-F",
                self.server.lab.config,
                *(word[2:].replace("\\", "/") if word[:2] == "Z:" else word for word in words),
            ],
            can_ask,
        )

    def relay(self, command, can_ask):
        with tempfile.TemporaryDirectory() as folder:
            askpass, self.answers = Path(folder) / "ask", queue.Queue()
            askpass.write_text(ASKPASS)
            askpass.chmod(0o755)
            for end in ("question", "answer"):
                os.mkfifo(f"{askpass}.{end}")
            variables = {"SSH_ASKPASS": str(askpass), "SSH_ASKPASS_REQUIRE": "force" if can_ask else "never"}
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            ssh = subprocess.Popen(command, env=os.environ | variables, start_new_session=True, bufsize=0, **pipes)
            threading.Thread(target=self.pass_questions, args=[askpass], daemon=True).start()
            threading.Thread(target=self.pass_output, args=[ssh], daemon=True).start()
            for kind, content in self.frames():
                with contextlib.suppress(OSError, ValueError):
                    if kind == b"a":
                        self.answers.put(content)
                    elif content:
                        os.write(ssh.stdin.fileno(), content)
                    else:
                        ssh.stdin.close()
            with contextlib.suppress(ProcessLookupError):
                os.killpg(ssh.pid, 9)

    def pass_questions(self, askpass):
        with contextlib.suppress(OSError):
            while True:
                self.send(b"p", Path(f"{askpass}.question").read_text().encode("utf-16-le"))
                Path(f"{askpass}.answer").write_bytes(self.answers.get())

    def pass_output(self, ssh):
        while content := ssh.stdout.read(65536):
            self.send(b"o", content)
        self.send(b"e", ssh.stderr.readall())
        self.send(b"x", str(ssh.wait() & 255).encode())


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, pc, lab):
        super().__init__(("127.0.0.1", 0), Session)
        self.pc, self.lab, self.ssh_version, self.wsl_fault = pc, lab, (9, 5), ""
        self.programs = [pc.wine.system32 / "OpenSSH/ssh.exe", pc.wine.system32 / "wsl.exe"]
        for program in self.programs:
            program.parent.mkdir(exist_ok=True)
            shutil.copy(pc.stand_ins / "stand-in-relay.exe", program)
        pc.env["STAND_IN_RELAY"] = str(self.server_address[1])
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def install_ubuntu(self):
        self.pc.wine.set_registry(LXSS, DistributionName="Ubuntu", BasePath=r"\\?\C:\WSL")

    def close(self):
        self.shutdown()
        self.pc.wine.delete_registry(LXSS)
        for program in self.programs:
            program.unlink()
