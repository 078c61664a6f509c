"""`run` as a way to start a script: its input, its output, its end, and launchers."""

import json
import os
import pty
import signal
import subprocess
from pathlib import Path

import pytest
from support import environments, wheels
from support.environments import write
from support.program import wait_for


@pytest.fixture
def prefix(program, server, request):
    if program.os == "linux":
        environments.make_venv(program.folder / "env", with_pip=False)
    else:
        program.use_sources(wheels.publish_index(server) | {"conda": [request.getfixturevalue("channel")]})
        assert program("install", "--prefix", program.folder / "env", "--yes").status == 0
    return program.folder / "env"


def command(program, prefix, *words):
    return [*program.command, "run", "--prefix", program.path(prefix), "--", *words]


def test_the_script_has_our_input_output_and_exit_status(program, prefix):
    script = (
        "import json, os, sys\n"
        "print(json.dumps([input(), sys.argv[1:], os.environ['GPUS'], os.path.basename(sys.prefix)]))\n"
        "sys.stderr.write('1%\\r100%')\n"
        "sys.exit(42)\n"
    )
    write(program.cwd, {"训练 1.py": script})
    arguments = ["--json", "--help", "a b", 'say "x" & %PATH% $HOME', ""]
    words = command(program, prefix, "GPUS=0,1", "python", "训练 1.py", *arguments)
    done = subprocess.run(words, env=program.env, cwd=program.cwd, input=b"yes\n", capture_output=True)
    assert (done.returncode, json.loads(done.stdout)) == (42, ["yes", arguments, "0,1", "env"]), done.stderr
    assert b"1%\r100%" in done.stderr

    launcher = 'export GPU=3\nmkdir -p logs\nfor n in 1 2; do\n  python show.py "$1" $n > logs/$n.log\ndone\n'
    write(program.cwd, {"go.sh": launcher, "show.py": "import os, sys\nprint(os.environ['GPU'], sys.argv[1:])"})
    assert program("run", "--prefix", prefix, "--", "bash", "go.sh", "a b").status == 0
    assert (program.cwd / "logs/2.log").read_text() == "3 ['a b', '2']\n"
    assert program("run", "--prefix", prefix, "--", "no-such-tool").outcome == (1, "command-not-found")


def test_ctrl_c_reaches_the_script_once_and_it_may_save(linux, env):
    script = (
        "import sys, time\n"
        "try:\n    print(sys.stdin.isatty(), sys.stdout.isatty(), sys.stderr.isatty(), flush=True)\n"
        "    while True: time.sleep(0.1)\n"
        "except KeyboardInterrupt:\n    time.sleep(1); open('saved', 'w').close(); sys.exit(7)\n"
    )
    ours, theirs = pty.openpty()
    words = ["setsid", "--ctty", "--wait", *command(linux, env, "python", "-c", script)]
    process = subprocess.Popen(words, env=linux.env, cwd=linux.cwd, stdin=theirs, stdout=theirs, stderr=theirs)
    shown = b""
    while b"\n" not in shown:
        shown += os.read(ours, 1000)
    os.write(ours, b"\x03")
    assert (shown.split(), process.wait(60), (linux.cwd / "saved").exists()) == ([b"True"] * 3, 7, True)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_to_us_ends_the_script_and_nothing_is_mended(linux, env, number):
    script = "import time; open('began', 'w').close(); time.sleep(99)"
    running = linux.start("run", "--prefix", env, "--yes", "--", "python", "-c", script)
    running.wait_until((linux.cwd / "began").exists)
    running.signal(number)
    answer = running.answer()
    assert (answer.status, [each["causes"] for each in answer["attempts"]]) == (128 + number, [[]]), answer
    wait_for(lambda: not linux.processes(), 20)


def test_much_output_does_not_grow_our_memory(linux, env):
    script = (
        "import os, re, sys\n"
        "def peak(): return int(re.search(r'VmHWM:\\s*(\\d+)', open(f'/proc/{os.getppid()}/status').read())[1])\n"
        "def say(megabytes):\n    for _ in range(megabytes): sys.stderr.write('x' * 1_000_000)\n"
        "say(5); before = peak(); say(100); print(peak() - before)\n"
    )
    # The address sanitizer would hold on to all freed memory.
    linux.env["ASAN_OPTIONS"] = linux.env.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
    options = {"env": linux.env, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "stdin": subprocess.DEVNULL}
    grown_kib = int(subprocess.run(command(linux, env, "python", "-c", script), check=True, **options).stdout)
    assert grown_kib < 4096


def test_an_editor_gets_the_interpreter_and_undo_takes_that_back(linux, env):
    write(linux.folder, {"editors/code": '#!/bin/sh\necho "$@" >"$HOME/opened"\n'})
    (linux.folder / "editors/code").chmod(0o755)
    linux.env["PATH"] += f":{linux.folder}/editors"
    mine = '{\r\n  // 我的\r\n  "python.defaultInterpreterPath": "/my/python",\r\n  "editor.fontSize": 16,\r\n}'
    settings = write(linux.folder / "paper", {".vscode/settings.json": mine}) / ".vscode/settings.json"
    opening = ("open", "vscode", "--prefix", env, "--project", linux.folder / "paper")

    assert linux(*opening).note("interpreter-kept")
    assert settings.read_bytes().decode() == mine
    assert linux(*opening, "--yes").status == 0
    assert settings.read_bytes().decode() == mine.replace("/my/python", str(env / "bin/python"))
    wait_for(Path(linux.folder / "opened").exists, 20)
    assert linux("undo", "--prefix", env, "--yes").status == 0
    assert settings.read_bytes().decode() == mine


@pytest.mark.slow
def test_of_two_projects_around_the_folder_the_nearer_one_counts(gpu_pc, tmp_path):
    outer = write(tmp_path / "outer", {"requirements.txt": "torch", "inner/requirements.txt": "torch"})
    near = gpu_pc.install("near", "--project", outer / "inner")
    gpu_pc.install("far", "--project", outer / "requirements.txt")
    gpu_pc.cwd = outer / "inner"
    assert str(near) in gpu_pc("run", "--", "python", "-c", "import sys; print(sys.prefix)").stderr
