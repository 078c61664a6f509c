"""uv, pip, the store and the guard in the Windows build, where a loaded library cannot be deleted."""

import contextlib
import subprocess

import pytest
from support import wheels
from support.environments import site
from support.program import WINDOWS_BUILD, wait_for

pytestmark = pytest.mark.wine
UV = WINDOWS_BUILD / "portable/uv/uv.exe"


def library(env):
    return site(env) / "torch/lib/real.dll"


@contextlib.contextmanager
def running_in(windows, env):
    hold = "import ctypes, sys; ctypes.CDLL(sys.argv[1]); open('held', 'w'); sys.stdin.read()"
    command = windows.on_this_system([env / "python.exe", "-B", "-c", hold, windows.path(library(env))])
    with subprocess.Popen(command, env=windows.env, cwd=windows.cwd, stdin=subprocess.PIPE):
        wait_for((windows.cwd / "held").exists)
        yield


def in_terminal(windows, env, command):
    lines = ["@chcp 65001 >nul", f'@call "{windows.path(env)}\\.torch-setup\\activate.cmd"', f"@{command}"]
    (windows.folder / "try.bat").write_text("\r\n".join(lines) + "\r\n")
    return windows.run("cmd", "/c", "try.bat")


def test_a_running_python_blocks_no_other_environment_and_a_moved_one_is_mended(windows, server, channel):
    windows.give_gpu()
    windows.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    loadable = (windows.stand_ins / "nvml.dll").read_bytes() + bytes(300_000)
    wheels.publish_build(server, more={"torch/lib/real.dll": loadable})
    server.publish("/simple", *wheels.torch("2.15.0"))
    server.publish("/simple", *wheels.wheel("greedy", "1.0", {}, ["torch>=2.15"]))
    first = windows.folder / "my #1 env"
    assert windows("install", "--prefix", first, "--yes").outcome == (0, None)
    second = windows.install("second", "--base-python", first / "python.exe", "--installer", "pip")
    assert library(first).samefile(library(second))
    assert (site(first) / "torch/__init__.py").stat().st_nlink == 1

    refusal = in_terminal(windows, first, f'"{windows.path(UV)}" pip install --dry-run greedy -i {server.url}/simple')
    assert "torch==2.14.1+cu126" in refusal.stderr, refusal

    moved = second.rename(windows.folder / "moved")
    with running_in(windows, first):
        (site(moved) / "torch/lib/core.dll").unlink()
        answer = windows("repair", "--prefix", moved, "--yes")
        assert (answer.status, {"replace-torch", "mend-launchers"} <= set(answer.codes("steps"))) == (0, True), answer
        assert "torch==2.14.1+cu126" in windows.run(moved / "Scripts/pip.exe", "freeze").stdout.split()
        assert windows("remove", "--prefix", moved, "--yes").outcome == (0, None)
        assert not moved.exists(), list(moved.rglob("*"))
    assert library(first).read_bytes() == loadable


def test_a_shared_library_is_read_only_and_damage_to_it_is_mended(windows, server, channel):
    windows.give_gpu()
    windows.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    content = wheels.noise(400_000)
    server.publish("/simple", *wheels.wheel("native", "1.0", {"native/__init__.py": "", "native/core.dll": content}))
    first = windows.folder / "first"
    assert windows("install", "--prefix", first, "--with", "native", "--yes").outcome == (0, None)
    second = windows.install("second", "--base-python", first / "python.exe", "--with", "native")
    one, other = (site(env) / "native/core.dll" for env in (first, second))
    assert (one.samefile(other), one.stat().st_mode & 0o222) == (True, 0)
    one.chmod(0o644)
    one.write_bytes(wheels.noise(len(content), seed=1))
    assert windows("verify", "--prefix", second).status != 0
    answer = windows("repair", "--prefix", second, "--yes")
    assert (answer.status, other.read_bytes() == content) == (0, True), answer
    assert (windows("remove", "--prefix", second, "--yes").outcome, second.exists()) == ((0, None), False)
