"""A real OpenSSH server on loopback. Its user has no root, and sees none of the test's files."""

import os
import shlex
import shutil
import socket
import subprocess
from pathlib import Path

from .program import NATIVE_BUILD, wait_for

# The password has signs that a shell would read, and none that needs Shift, which a busy Wine can miss.
USER, UID, PASSWORD = "student", 4242, "my pa;; `word"
AS_ROOT = [] if os.geteuid() == 0 else ["sudo"]


def new_key(path):
    path.unlink(missing_ok=True)
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def old_system(root):
    """A real glibc 2.17, with a shell and the compiler's libraries as every server has them."""
    compiler = Path(os.environ["linux_compiler"])  # noqa: SIM112
    libraries = compiler / "x86_64-conda-linux-gnu/sysroot/lib64"
    for folder in ("bin", "lib64", "etc", "usr", "home", "opt", "dev", "proc", "tmp"):
        (root / folder).mkdir(parents=True)
    for library in [*libraries.glob("*.so.*"), compiler / "lib/libgcc_s.so.1", compiler / "lib/libstdc++.so.6"]:
        shutil.copy(library, root / "lib64")
    busybox = shutil.copy("/bin/busybox", root / "bin")
    for name in subprocess.check_output([busybox, "--list"], text=True).split():
        if name != "busybox":
            (root / "bin" / name).symlink_to("busybox")
    (root / "usr/bin").symlink_to("../bin")
    (root / "etc/passwd").write_text(f"{USER}:x:{UID}:{UID}::/home/{USER}:/bin/sh\n")
    (root / "etc/os-release").write_text('PRETTY_NAME="An old Linux"\n')


class SshServer:
    """`disks` gives a size in megabytes to the home folder, or to further disks, by their mount points."""

    def __init__(self, folder, disks=None):
        self.folder, self.port, self.disks = folder, free_port(), disks or {}
        self.shared, self.config = folder / "shared", folder / "ssh config"
        (self.shared / "bin").mkdir(parents=True)
        (folder / "home").mkdir()
        self.variables, self.wrapper = {"PATH": "/opt/shared/bin:/usr/bin:/bin"}, []
        for key in ("host", "user"):
            new_key(folder / key)
        shutil.copy(folder / "user.pub", self.shared / "authorized_keys")
        hashed = subprocess.check_output(["openssl", "passwd", "-6", PASSWORD], text=True).strip()
        accounts = ("root:x:0:0::/root", "sshd:x:100:65534::/run/sshd", f"{USER}:x:{UID}:{UID}::/home/{USER}")
        (folder / "passwd").write_text("".join(f"{line}:/bin/sh\n" for line in accounts))
        (folder / "shadow").write_text(f"{USER}:{hashed}:20000:0:99999:7:::\n")
        self.use_sources('{"format": 1}')
        self.sign_in_with(key=True)
        self.start()
        self.trust_key()

    def start(self):
        settings = [f"Port {self.port}", "ListenAddress 127.0.0.1", "HostKey /run/host", "PidFile none", "UsePAM no"]
        settings += ["AuthorizedKeysFile /opt/shared/authorized_keys", "StrictModes no"]
        settings += ["KbdInteractiveAuthentication no", "ForceCommand sh /opt/shared/session"]
        (self.shared / "sshd_config").write_text("\n".join(settings) + "\n")
        command = ["bwrap", "--ro-bind", "/", "/", "--dev", "/dev", "--unshare-pid", "--proc", "/proc"]
        command += ["--die-with-parent", "--cap-add", "ALL", "--perms", "1777", "--tmpfs", "/dev/shm"]
        for hidden in ("/run", "/home", "/opt", "/mnt"):
            command += ["--tmpfs", hidden]
        command += ["--perms", "1777", "--tmpfs", "/tmp", "--perms", "755", "--dir", "/run/sshd"]
        command += ["--bind", self.shared, "/opt/shared", "--ro-bind", self.folder / "host", "/run/host"]
        command += ["--bind", self.folder / "passwd", "/etc/passwd", "--bind", self.folder / "shadow", "/etc/shadow"]
        command += ["--bind", self.folder / "home", f"/home/{USER}"]
        for place, megabytes in self.disks.items():
            command += ["--size", str(megabytes << 20), "--tmpfs", place]
        start = f"chown {UID} /home/{USER} && exec /usr/sbin/sshd -De -f /opt/shared/sshd_config"
        with (self.folder / "sshd.log").open("w") as log:
            self.process = subprocess.Popen(
                [*AS_ROOT, *command, "sh", "-c", start], stderr=log, stdin=subprocess.DEVNULL
            )
        wait_for(lambda: "listening" in self.log() or self.process.poll() is not None, 60)
        assert self.process.poll() is None, self.log()

    def log(self):
        return (self.folder / "sshd.log").read_text()

    def trust_key(self):
        (self.folder / "known_hosts").write_text(f"[127.0.0.1]:{self.port} {(self.folder / 'host.pub').read_text()}")

    def change_key(self):
        self.close()
        new_key(self.folder / "host")
        self.start()

    def sign_in_with(self, key, *settings):
        """Writes the client's settings, in which the server is "lab"."""
        lines = ["Host lab", "HostName 127.0.0.1", f"Port {self.port}", f"User {USER}", "IdentitiesOnly yes", *settings]
        lines += [f'UserKnownHostsFile "{self.folder}/known_hosts"', "GlobalKnownHostsFile /dev/null"]
        lines += [f'IdentityFile "{self.folder}/user"' if key else "PubkeyAuthentication no"]
        self.config.write_text("\n".join(lines) + "\n")

    def set(self, **variables):
        self.variables |= variables
        words = ["env", *(f"{name}={value}" for name, value in self.variables.items()), *self.wrapper]
        greeting = "echo 'Welcome to the lab!'"  # as many a .bashrc prints
        (self.shared / "session").write_text(f'{greeting}\nexec {shlex.join(words)} sh -c "$SSH_ORIGINAL_COMMAND"\n')

    def use_sources(self, text):
        (self.shared / "sources.json").write_text(text)
        self.set(TORCH_SETUP_SOURCES="/opt/shared/sources.json")

    def give_program(self, name, script):
        (self.shared / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.shared / "bin" / name).chmod(0o755)

    def give_gpu(self, card):
        shutil.copy(NATIVE_BUILD / "stand-ins/nvidia-smi", self.shared / "bin")
        self.set(STAND_IN_SMI=card)

    def shrink_home(self):
        self.close()
        self.disks = {f"/home/{USER}": 300}
        self.start()

    def become_login_node(self):
        (self.shared / "bin/nvidia-smi").unlink()
        self.give_program("srun", "exit 1")

    def cut_network(self, is_old=False):
        if is_old:
            old_system(self.shared / "old")
        self.wrapper = ["bwrap", "--unshare-net", "--dev-bind", "/opt/shared/old" if is_old else "/", "/"]
        for folder in ("/dev", "/proc", "/home", "/opt", "/tmp"):
            self.wrapper += ["--dev-bind", folder, folder]
        self.set()

    def run(self, script):
        """As the user there. Gives what it printed."""
        command = [
            "ssh",
            "-F",
            self.config,
            "-o",
            "PubkeyAuthentication=yes",
            "-i",
            self.folder / "user",
            "lab",
            script,
        ]
        done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.partition("\n")[2]

    def here(self, path):
        """The test's own way to a file in the user's home folder."""
        return self.folder / "home" / str(path).removeprefix(f"/home/{USER}/")

    def close(self):
        subprocess.run([*AS_ROOT, "pkill", "-KILL", "-P", str(self.process.pid)], check=False)
        self.process.wait()
