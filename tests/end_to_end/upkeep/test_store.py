"""One copy of each large library on a drive, and one cache for it."""

import json
import os
import shutil

import pytest
from support import wheels
from support.environments import site
from support.program import snapshot
from support.server import Faults

MB = 1_000_000


def library(env):
    return site(env) / "torch/lib/core.dll"


@pytest.mark.parametrize("installer", ["uv", pytest.param("pip", marks=pytest.mark.slow)])
def test_libraries_are_shared_and_nothing_that_can_be_edited(gpu_pc, server, installer):
    more = {
        "torch/large.py": "#" * MB,
        "torch/weights.pt": wheels.noise(MB),
        "torch/数据.txt": "x",
        "torch/bin/tool": "x",
    }
    wheels.publish_build(server, more=more)
    first, second = (gpu_pc.install(name, "--installer", installer) for name in ("first", "second"))
    shared = [
        path for path in second.rglob("*") if not path.is_symlink() and path.is_file() and path.stat().st_nlink > 1
    ]
    assert shared == [library(second)]
    assert library(first).samefile(library(second))
    assert snapshot(site(first) / "torch").keys() == snapshot(site(second) / "torch").keys()
    records = [next(site(env).glob("torch-*/RECORD")).read_text().split() for env in (first, second)]
    assert {line for line in records[0] if line.startswith("torch/")} <= set(records[1])

    assert gpu_pc("remove", "--prefix", first, "--yes").status == 0
    shutil.rmtree(gpu_pc.home / "cache/store")
    assert gpu_pc("verify", "--prefix", second).status == 0


def test_removing_the_last_environment_frees_the_store(gpu_pc):
    env = gpu_pc.install("env")
    assert len(list(gpu_pc.home.glob("cache/store/*"))) == 1
    assert gpu_pc("remove", "--prefix", env, "--yes").status == 0
    assert (list(gpu_pc.home.glob("cache/store/*")), env.exists()) == ([], False)


def damage(path, keeps_time):
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(50_000)
        file.write(b"damage")
    if keeps_time:
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_damaged_library_reaches_no_new_environment(gpu_pc):
    first = gpu_pc.install("first")
    sound = library(first).read_bytes()
    damage(library(first), keeps_time=False)
    assert library(gpu_pc.install("second")).read_bytes() == sound
    # Only reading it all shows this kind.
    damage(library(gpu_pc.folder / "second"), keeps_time=True)
    assert gpu_pc("verify", "--prefix", gpu_pc.folder / "second").outcome == (1, "files-damaged")
    assert library(gpu_pc.install("third")).read_bytes() == sound


def test_a_cached_wheel_that_was_damaged_is_fetched_again(gpu_pc, server):
    sound = library(gpu_pc.install("first")).read_bytes()
    wheel = next(gpu_pc.home.glob("cache/wheels/torch-*"))
    damage(wheel, keeps_time=False)
    shutil.rmtree(gpu_pc.home / "cache/store")
    assert library(gpu_pc.install("second")).read_bytes() == sound
    # This kind shows only while the wheel is unpacked.
    damage(wheel, keeps_time=True)
    shutil.rmtree(gpu_pc.home / "cache/store")
    failed = gpu_pc("install", "--prefix", gpu_pc.folder / "third", "--env", "venv", "--yes")
    assert failed.outcome == (1, "download-corrupt")
    assert library(gpu_pc.install("third")).read_bytes() == sound


def test_repair_never_links_a_damaged_library_back(gpu_pc, server):
    first, second = gpu_pc.install("first"), gpu_pc.install("second")
    sound = library(first).read_bytes()
    damage(library(first), keeps_time=True)
    # So the check of the second cannot lead to the stored file, and the wheel must come again too.
    library(second).unlink()
    damage(next(gpu_pc.home.glob("cache/wheels/torch-*")), keeps_time=True)
    for env in (second, first):
        assert gpu_pc("repair", "--prefix", env, "--yes").status == 0
        assert library(env).read_bytes() == sound
    assert library(first).samefile(library(second))


def on_another_drive(program, *commands):
    """Runs them in one mount namespace, in which "drive" is a file system of its own."""
    (program.folder / "drive").mkdir()
    script = " && ".join(commands).replace("INSTALL", f"{program.command[0]} install --env venv --yes --prefix")
    done = program.run("bwrap", "--dev-bind", "/", "/", "--tmpfs", program.folder / "drive", "bash", "-c", script)
    assert done.returncode == 0, done.stderr
    return [line[2:] for line in done.stdout.splitlines() if line.startswith("> ")]


def test_where_no_link_can_be_made_files_are_copied(gpu_pc):
    gpu_pc.install("first")
    count = "stat -c '> %h' drive/env/lib/*/site-packages/torch/lib/core.dll"
    assert on_another_drive(gpu_pc, "INSTALL drive/env", count) == ["1"]


def test_each_drive_has_one_cache_and_none_is_in_a_project(gpu_pc, tmp_path):
    del gpu_pc.env["TORCH_SETUP_HOME"]
    (tmp_path / "thesis").mkdir()
    gpu_pc.install("thesis/.venv")
    assert [path.name for path in (tmp_path / "thesis").iterdir()] == [".venv"]
    assert list(tmp_path.rglob(".torch-setup-cache")) == [tmp_path / "torch-setup/.torch-setup-cache"]
    found = on_another_drive(
        gpu_pc,
        "mkdir -p drive/a/repo/.git drive/b",
        "INSTALL drive/a/repo/.venv",
        "INSTALL drive/b/env",
        "find drive -name .torch-setup-cache -printf '> %p\\n'",
        "stat -c '> %h' drive/b/env/lib/*/site-packages/torch/lib/core.dll",
    )
    assert found == ["drive/.torch-setup-cache", "3"]


def bytes_held_by(record):
    return sum(end - begin for begin, end in json.loads(record.read_text())["held"])


def test_what_the_first_release_cached_beside_an_environment_is_not_fetched_again(gpu_pc, server, tmp_path):
    wheels.publish_build(server, size=20 * MB)
    server.publish_metadata("/whl/cu126", *wheels.torchvision("0.29.1+cu126", "2.14.1+cu126"))
    server.faults = Faults(only="/torch-", after=12 * MB, then="stall")
    old = tmp_path / "envs/.torch-setup-cache/wheels"
    running = gpu_pc.start("download", "--out", old)
    running.wait_until(lambda: any(bytes_held_by(record) > 8 * MB for record in old.glob("torch-*.json")))
    running.kill()
    (old / "notes.txt").write_text("mine")
    server.faults = Faults()
    server.traffic.sent.clear()
    del gpu_pc.env["TORCH_SETUP_HOME"]
    gpu_pc.install("envs/env")
    assert server.sent("/torch-") < 13 * MB
    assert server.sent("/torchvision-") < 10
    assert (old / "notes.txt").exists()


@pytest.mark.slow
def test_conda_environments_share_no_source_and_their_history_names_python_and_pip(gpu_pc, tmp_path):
    channel = "conda-forge"  # the frozen one has no compiled files that could be stale
    for name in ("first", "second"):
        assert gpu_pc("install", "--prefix", tmp_path / name, "--conda-channel", channel, "--yes").status == 0
    env = tmp_path / "second"
    shared = [path for path in env.rglob("*") if not path.is_symlink() and path.is_file() and path.stat().st_nlink > 1]
    assert any("libssl" in path.name for path in shared)
    assert not [path for path in shared if path.suffix in (".py", ".h", ".txt", ".pem", ".json")]
    assert "stale" not in gpu_pc.run(env / "bin/python", "-v", "-c", "import asyncio, json").stderr
    history = (env / "conda-meta/history").read_text()
    assert [line for line in history.splitlines() if "specs" in line] in (
        ['# update specs: ["python=3.12","pip"]'],
        ['# update specs: ["pip","python=3.12"]'],
    )
    assert "file://" not in history
