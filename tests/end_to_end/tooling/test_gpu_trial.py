"""tests/gpu/run and tests/gpu/pack, with a stand-in driver and a stand-in torch."""

import re
import subprocess

import pytest
from support.program import ROOT

pytestmark = pytest.mark.slow
CARD = "NVIDIA GeForce RTX 4060|560.94|12 6|8 9|1024|288210de"


def try_gpu(pc, env, script=ROOT / "tests/gpu/run", **cards):
    pc.install_driver("smi", "cuda", "nvml")
    pc.env |= dict.fromkeys(("STAND_IN_SMI", "STAND_IN_CUDA", "STAND_IN_NVML"), CARD) | cards
    done = pc.run(env / "bin/python", script)
    return done.returncode, re.findall(r"^FAIL  (\w+)", (pc.folder / "gpu-report.md").read_text(), re.MULTILINE)


def test_it_fails_plainly_where_there_is_no_gpu(linux):
    done = linux.run(ROOT / "tests/gpu/run")
    assert (done.returncode, "There is no NVIDIA GPU here" in done.stdout) == (1, True), done.stderr
    assert "FAIL" in (linux.folder / "gpu-report.md").read_text()


def test_it_notices_a_probe_that_disagrees_and_a_wrong_result(gpu_pc, env):
    assert try_gpu(gpu_pc, env, STAND_IN_CUDA=CARD.replace("8 9", "8 6")) == (1, ["compare_probes"])
    assert "verify" in try_gpu(gpu_pc, env, STAND_IN_TORCH="wrong")[1]


@pytest.mark.portable
def test_the_pack_passes(gpu_pc, env, tmp_path):
    subprocess.run([ROOT / "tests/gpu/pack", tmp_path / "pack.tar.gz"], check=True)
    subprocess.run(["tar", "xf", "pack.tar.gz"], cwd=tmp_path, check=True)
    pack = tmp_path / "torch-setup-gpu-test"
    assert try_gpu(gpu_pc, env, pack / "run") == (0, [])
