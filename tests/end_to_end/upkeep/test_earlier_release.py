"""What release 0.2.0 stored opens in this one. That release is built from git's history, so the files are real."""

import contextlib
import json
import subprocess

import pytest
from support import wheels
from support.environments import publish, site, versions_in, write
from support.program import ROOT
from support.server import Faults

pytestmark = [pytest.mark.deep, pytest.mark.xdist_group("earlier-release")]
COMMIT = "24bc155"


@pytest.fixture(scope="module")
def old_program():
    source = ROOT / f"build/release-{COMMIT}"
    source.mkdir(exist_ok=True)
    build = f"git -C {ROOT} archive {COMMIT} | tar x && cmake --preset native -DBUILD_TESTING=OFF"
    subprocess.run(f"{build} && cmake --build build/native --target torch-setup", shell=True, cwd=source, check=True)
    return source / "build/native/bin/torch-setup"


@pytest.fixture
def earlier(gpu_pc, old_program):
    @contextlib.contextmanager
    def switch():
        present, gpu_pc.command = gpu_pc.command, [old_program]
        yield
        gpu_pc.command = present

    return switch


def test_its_environment_is_listed_undone_repaired_and_removed(gpu_pc, earlier, server, tmp_path):
    for name in ("tqdm", "einops"):
        publish(server, name)
    paper = write(tmp_path / "paper", {"requirements.txt": "torch\ntqdm\n"})
    with earlier():
        env = gpu_pc.install("env", "--project", paper)
        assert gpu_pc("add", "einops", "--prefix", env, "--yes").status == 0
    (listed,) = (each for each in gpu_pc("list")["environments"] if each["ours"])
    assert (listed["prefix"], listed["project"], listed["last_result"]["ok"]) == (str(env), str(paper), True)
    assert gpu_pc("undo", "--prefix", env, "--yes").status == 0
    assert ("tqdm" in versions_in(env), "einops" in versions_in(env)) == (True, False)
    (site(env) / "torch/lib/core.dll").unlink()
    assert gpu_pc("repair", "--prefix", env, "--yes").status == 0
    assert (gpu_pc("remove", "--prefix", env, "--yes").status, env.exists()) == (0, False)


@pytest.mark.parametrize("name", ["requirements.txt", "environment.yml", "pylock.toml"])
def test_its_export_installs_the_same_versions(gpu_pc, earlier, server, tmp_path, name):
    publish(server, "tqdm")
    with earlier():
        env = gpu_pc.install("env", "--with", "tqdm")
        assert gpu_pc("export", "--prefix", env, "--out", tmp_path / "out" / name).status == 0
    publish(server, "tqdm", "2.0")
    copy = gpu_pc.install("copy", "--project", tmp_path / "out" / name)
    assert [versions_in(copy)[each] for each in ("torch", "tqdm")] == ["2.14.1+cu126", "1.0"]


def test_its_bundle_and_its_profile_install_with_no_network(gpu_pc, earlier, server, channel, tmp_path):
    gpu_pc.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    with earlier():
        (tmp_path / "pc.json").write_text(json.dumps(gpu_pc("detect")))
        made = gpu_pc("bundle", "--machine", tmp_path / "pc.json", "--out", tmp_path / "stick")
        assert made.status == 0, made
    assert gpu_pc("plan", "--machine", tmp_path / "pc.json")["build"]["variant"] == "cu126"
    gpu_pc.sandbox = ["bwrap", "--dev-bind", "/", "/", "--unshare-net"]
    answer = gpu_pc("install", "--bundle", tmp_path / "stick", "--prefix", tmp_path / "env", "--yes")
    assert (answer.status, answer["verification"]["devices"]) == (0, ["Stand-in GPU"]), answer


def test_its_partial_download_is_continued(gpu_pc, earlier, server, tmp_path):
    size = 20_000_000
    wheels.publish_build(server, "cu126", more={"torch/lib/large.dll": wheels.noise(size)})
    server.faults = Faults(only="/torch-", connection_rate=500_000)
    download, part = ["download", "--packages", "torch", "--out", tmp_path / "out"], "torch-*.part.json"
    with earlier():
        running = gpu_pc.start(*download)
        running.wait_until(lambda: server.sent("/torch-") > size / 2 and list((tmp_path / "out").glob(part)))
        running.kill()
    server.faults = Faults()
    server.traffic.sent.clear()
    assert (gpu_pc(*download).status, server.sent("/torch-") < size * 0.9) == (0, True)
