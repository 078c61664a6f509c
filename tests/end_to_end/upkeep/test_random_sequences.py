"""Seeded sequences of our commands, kills and the user's own doings. After each, nothing of the user's is lost."""

import os
import random
import subprocess
import time

import pytest
from support import wheels
from support.environments import OWN_FILES, pip, site
from support.program import wait_for

SEEDS = range(int(os.environ.get("TORCH_SETUP_SEEDS", "3")))
IN_SITE = ("torch/notes.txt", "torch/lib/weights.bin", "numpy/my.txt", "ns/my.txt", "my_module.py")
IN_JOURNAL = (".torch-setup/undo/a.txt", ".torch-setup/undo/old/b.txt", ".torch-setup/open/c.txt")


class Story:
    def __init__(self, pc, server, seed):
        self.pc, self.server, self.random = pc, server, random.Random(seed)
        self.env = pc.folder / "env"
        self.files, self.packages, self.told = {}, [], []

    def torch(self):
        """The version, of which there is never more than one."""
        found = [info.name[6:-10] for info in self.env.glob("lib/*/site-packages/torch-*.dist-info")]
        assert len(found) <= 1, self.told
        return found[0] if found else None

    def is_cut_off(self):
        return any(self.env.glob(".torch-setup/open/*.json")) or (self.env / ".torch-setup/open/new").exists()

    def works(self):
        return (self.env / "bin/python").exists() and not self.is_cut_off() and self.torch()

    def save_a_file(self):
        if not self.env.exists():
            return
        names = [*OWN_FILES, *IN_JOURNAL]
        names += [str(site(self.env).relative_to(self.env) / name) for name in IN_SITE] if self.works() else []
        for name in self.random.sample(names, 4):
            path = self.env / name
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(f"file {len(self.files)} of mine")
                self.files[path.read_text()] = name

    def install_a_package(self):
        if self.works():
            name = f"mine{len(self.told)}"
            files = {f"ns/{name}.py": "", f"{name}-1.0.data/data/share/{name}.txt": ""}
            self.server.publish("/simple", *wheels.wheel(name, "1.0", files))
            pip(self.env, self.server, name)
            self.packages.append(name)

    def command(self):
        variant = ("--variant", self.random.choice(["cpu", "cu126"]))
        install = ("install", "--env", "venv", *variant, *self.random.choice([(), ("--with", "extra")]))
        if not self.torch() and not self.is_cut_off():
            return install
        return self.random.choices([install, ("repair", *variant), ("undo",), ("remove",)], [3, 4, 4, 1])[0]

    def run(self, command):
        before, was_whole = self.torch(), not self.is_cut_off()
        answer = self.pc(*command, "--prefix", self.env, "--yes")
        self.told.append(answer.outcome)
        if answer.outcome[1] == "folder-not-empty":
            # Only the user's files are left, and the story goes on beside them.
            self.check()
            self.env, self.files = self.pc.folder / f"env{len(self.told)}", {}
        elif answer.status != 0:
            assert answer.outcome[1] in ("changed-since", "nothing-to-undo", "not-an-environment"), (self.told, answer)
            assert not was_whole or self.torch() == before, self.told
        elif command[0] == "remove":
            self.packages = []
        elif command[0] != "undo":
            assert self.torch() == f"2.14.1+{command[command.index('--variant') + 1]}", self.told

    def run_to_the_end(self):
        command = self.command()
        self.told.append(command)
        self.run(command)

    def kill(self):
        command, journal = self.command(), self.env / ".torch-setup/open"
        moment = self.random.choice(["new", "new/lib", "journal.json", "journal.json", "old", "gone"])
        delay = self.random.choice([0, 0, 0.002, 0.3])
        self.told.append((*command, "killed at", moment, delay))
        running = self.pc.start(*command, "--prefix", self.env, "--yes")
        is_due = (self.env / ".torch-setup.lock" if command[0] == "remove" else journal / moment).exists
        wait_for(lambda: is_due() or running.process.poll() is not None, pause=0.001)
        time.sleep(delay)
        running.kill()
        if command[0] == "remove":
            self.packages = []
            self.pc(*command, "--prefix", self.env, "--yes")

    def check(self):
        # A file in one of our journals' folders moves with it, or to the kept folder. Any other stays in its place.
        ours = [path.read_text(errors="replace") for path in self.env.glob(".torch-setup/**/?.txt")]
        for content, name in self.files.items():
            assert content in ours if name in IN_JOURNAL else (self.env / name).read_text() == content, self.told
        for name in self.packages:
            assert (site(self.env) / f"ns/{name}.py").exists(), self.told
            assert (self.env / f"share/{name}.txt").exists(), self.told
        record = self.env / ".torch-setup/environment.json"
        if self.works() and '"complete": true' in record.read_text():
            code = "import torch, torchvision, filelock, numpy; print(torch.__version__)"
            imported = subprocess.run([self.env / "bin/python", "-c", code], capture_output=True, text=True)
            assert imported.stdout.strip() == self.torch(), (self.told, imported.stderr)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_no_sequence_loses_a_file_or_leaves_a_broken_environment(gpu_pc, server, seed):
    files = {"ns/extra.py": "", "extra-1.0.data/data/share/extra.txt": ""}
    server.publish("/simple", *wheels.wheel("extra", "1.0", files))
    story = Story(gpu_pc, server, seed)
    moves = [story.run_to_the_end] * 5 + [story.kill] * 4 + [story.save_a_file] * 4 + [story.install_a_package] * 2
    story.random.shuffle(moves)
    for move in moves:
        move()
        story.check()
    # Whatever came before, an install ends verified and a removal leaves only what is the user's.
    while story.told[-1] != (0, None) or not story.works():
        story.run(("install", "--env", "venv", "--variant", "cu126"))
        assert story.told[-1] in ((0, None), (1, "folder-not-empty")), story.told
    story.run(("remove",))
    story.check()
    left = [path for path in story.env.rglob("*") if path.is_file() and ".torch-setup/kept/" not in str(path)]
    assert {path.read_text(errors="replace") for path in left} <= story.files.keys(), (story.told, left)
