"""After a kill, a stale lock or a full disk, the same command works or names the one thing to do."""

import fcntl
import json

import pytest
from support import wheels
from support.program import ROOT

FROM_ANOTHER_HOST = "4242\ntorch-setup\nnode-17\n0123456789abcdef\nanother-boot\n"


@pytest.mark.parametrize("content", ["", FROM_ANOTHER_HOST])
def test_a_lock_that_nobody_holds_is_no_obstacle(gpu_pc, env, content):
    next(env.glob("lib/*/site-packages/torch/lib/core.dll")).unlink()
    (gpu_pc.home / "cache/wheels").mkdir(parents=True)
    for lock in (env / ".torch-setup.lock", gpu_pc.home / "cache/wheels/torch-2.14.1+cu126-py3-none-any.whl.lock"):
        lock.write_text(content)
    running = gpu_pc.start("repair", "--prefix", env, "--yes")
    running.process.wait(120)
    assert running.answer().outcome == (0, None)


def test_a_lock_that_is_held_is_respected_and_named(gpu_pc, env):
    next(env.glob("lib/*/site-packages/torch/lib/core.dll")).unlink()
    with (env / ".torch-setup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        lock.write(FROM_ANOTHER_HOST)
        lock.flush()
        answer = gpu_pc("repair", "--prefix", env, "--yes")
    assert (answer.outcome, lock.name in answer["error"]["next"]) == ((1, "folder-in-use"), True), answer


def test_a_folder_with_only_our_lock_can_be_removed_or_installed_into(gpu_pc, tmp_path):
    for name in ("first", "second"):
        (tmp_path / name).mkdir()
        (tmp_path / name / ".torch-setup.lock").write_text(FROM_ANOTHER_HOST)
    assert gpu_pc("remove", "--prefix", tmp_path / "first", "--yes").outcome == (0, None)
    assert not (tmp_path / "first").exists()
    gpu_pc.install("second")


def on_own_drive(program, script):
    """Runs the script, in which "$@" is the program, with its own drive at d/. Gives the errors in its *.json."""
    (program.folder / "d").mkdir()
    drive = f"mount -t tmpfs -o size=20G d d && {script}"
    program.run("unshare", "--map-root-user", "--mount", "sh", "-c", drive, "-", *program.command, "--json")
    return lambda name: json.loads((program.folder / f"{name}.json").read_text()).get("error", {})


INSTALL = '"$@" install --env venv --prefix d/env --yes >install.json'
FILL = "mount -o remount,size=$(($(du -sk d | cut -f1) + 1024))k d; cat /dev/zero >d/filler"


def test_undo_and_remove_work_on_a_full_drive(gpu_pc):
    repair = '"$@" repair --prefix d/env --variant cpu --yes >repair.json'
    then = [
        f'{FILL}; "$@" {command} --prefix d/env --yes >{command}.json; rm d/filler' for command in ("undo", "remove")
    ]
    error = on_own_drive(gpu_pc, "; ".join([INSTALL, repair, *then, "ls -A d >left"]))
    assert [error(name) for name in ("install", "repair", "undo", "remove")] == [{}] * 4
    assert (gpu_pc.folder / "left").read_text() == ""


def test_a_read_only_drive_is_named(gpu_pc):
    error = on_own_drive(gpu_pc, f'{INSTALL}; mount -o remount,ro d; "$@" remove --prefix d/env --yes >remove.json')
    assert "read-only" in error("remove")["message"]


def test_a_drive_that_fills_under_a_tool_that_does_not_say_so_is_named(gpu_pc, tmp_path):
    python = tmp_path / "python3"
    fills = f'case "$*" in *"-m venv"*) cd {tmp_path}; {{ {FILL}; }} 2>&-; exit 1;; esac'
    python.write_text(f'#!/bin/sh\n{fills}\nexec /usr/bin/python3 "$@"\n')
    python.chmod(0o755)
    error = on_own_drive(gpu_pc, f"{INSTALL} --base-python {python}")
    assert (error("install")["code"], "is full" in error("install")["message"]) == ("disk-full", True)


def test_remove_through_a_linked_folder_takes_the_shortcut_too(gpu_pc, tmp_path):
    gpu_pc.install("real/env")
    (tmp_path / "link").symlink_to(tmp_path / "real")
    assert list(tmp_path.rglob("*.desktop"))
    assert gpu_pc("remove", "--prefix", tmp_path / "link/env", "--yes").status == 0
    assert not list(tmp_path.rglob("*.desktop"))


@pytest.mark.parametrize("installer", ["uv", pytest.param("pip", marks=pytest.mark.slow)])
def test_a_semicolon_in_the_folder_of_the_wheels_or_the_cache(gpu_pc, tmp_path, installer):
    (tmp_path / "a; b").mkdir()
    for name, content in (wheels.torch("2.14.1+cu126"), wheels.torchvision("0.29.1+cu126", "2.14.1+cu126")):
        (tmp_path / "a; b" / name).write_bytes(content)
    gpu_pc.env["TORCH_SETUP_HOME"] = str(tmp_path / "c; d")
    gpu_pc.install("env", "--source", tmp_path / "a; b", "--installer", installer)


def test_a_path_that_breaks_conda_or_pips_launchers_is_named_first(gpu_pc, tmp_path):
    assert gpu_pc("install", "--env", "conda", "--prefix", tmp_path / "o'neil", "--yes").outcome == (
        1,
        "bad-folder-name",
    )
    assert gpu_pc("plan", "--env", "venv", "--prefix", tmp_path / "my $env").note("launchers-may-fail")


def test_the_bundles_script_takes_no_option_for_a_folder(linux):
    script = ROOT / "resources/scripts/install.sh"
    assert [linux.run("bash", script, word).returncode for word in ("--help", "--gpu")] == [0, 2]
    assert "install.sh [FOLDER]" in linux.run("bash", script, "--help").stdout
