"""The commands that many tests give in the same way."""

import os
import pty
import select
import subprocess
import time

import pytest

both_installers = pytest.mark.parametrize("installer", ["uv", "pip"])


def planned(pc, project, *options):
    """The version of each package in the project's plan."""
    answer = pc("plan", "--env", "venv", "--project", project, *options)
    assert answer.status == 0, answer
    return {each["name"]: each["version"] for each in answer["packages"]}


def install(pc, project, *options):
    return pc("install", "--env", "venv", "--prefix", pc.folder / "env", "--project", project, "--yes", *options)


def add(pc, env, *words):
    return pc("add", "--prefix", env, "--yes", *words)


def in_terminal(program, words, answers):
    """Types each answer once its prompt is there. Gives the exit status, and all that the terminal showed."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen([*program.command, *words], env=program.env, stdin=theirs, stdout=theirs, stderr=theirs)
    shown, unread, answers = "", "", list(answers)
    deadline = time.monotonic() + 200
    while (process.poll() is None or select.select([ours], [], [], 0)[0]) and time.monotonic() < deadline:
        if select.select([ours], [], [], 0.05)[0]:
            text = os.read(ours, 65536).decode(errors="replace")
            shown, unread = shown + text, unread + text
        if answers and answers[0][0] in unread:
            os.write(ours, answers.pop(0)[1].encode() + b"\n")
            unread = ""
    process.kill()
    assert not answers, shown
    return process.wait(), shown
