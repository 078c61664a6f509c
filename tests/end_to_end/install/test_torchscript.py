"""TorchScript, which torch 2.16 removed."""

import pytest
from support import wheels
from support.environments import versions_in

pytestmark = pytest.mark.slow
SCRIPTED = "from torch import jit\n\n@jit.script\ndef gate(x): return x\n"
ERROR = "AttributeError: module 'torch.jit' has no attribute 'script'. Did you mean: '_script'?"


@pytest.fixture
def pc(gpu_pc, server):
    gpu_pc.env["STAND_IN_SMI"] = "NVIDIA GeForce RTX 4060|596.36|13 2|8 9|8188|288210de"
    for release in ("2.15.0", "2.16.0"):
        wheels.publish_build(server, "cu132", release, "0.29.2")
    vision = wheels.wheel("torchvision", "0.29.2+cu132", {"torchvision.py": wheels.ANY_TORCHVISION}, ["torch"])
    server.publish("/whl/cu132", *vision)
    server.publish("/simple", *wheels.wheel("fvcore", "0.1.5", {"fvcore.py": SCRIPTED}))
    server.publish("/simple", *wheels.wheel("detector", "1.0", {"detector.py": ""}, ["fvcore"]))
    (gpu_pc.folder / "paper").mkdir()
    (gpu_pc.folder / "paper/main.py").write_text(SCRIPTED)
    return gpu_pc


def test_whatever_needs_it_gets_a_torch_that_has_it(pc):
    assert pc("plan")["build"]["torch"] == "2.16.0+cu132"
    for wish in (("--project", "paper"), ("--with", "fvcore"), ("--with", "detector")):
        plan = pc("plan", *wish)
        assert (plan["build"]["torch"], "TorchScript" in plan.note("removal-avoided")) == ("2.15.0+cu132", True), wish
    assert "main.py:3" in pc("plan", "--project", "paper", "--torch", "2.16").note("removal-ahead")


def test_a_project_is_not_ready_without_it_and_repair_brings_it(pc):
    env = pc.install("env")
    assert pc("verify", "--prefix", env, "--project", "paper").outcome == (1, "torchscript-removed")
    assert pc("repair", "--prefix", env, "--project", "paper", "--yes").status == 0
    assert pc.python(env, "paper/main.py").returncode == 0


@pytest.mark.parametrize("installer", ["uv", "pip"])
def test_add_says_so_first_and_keeps_torch(pc, installer):
    env = pc.install("env")
    answer = pc("add", "--prefix", env, "fvcore", "--installer", installer, "--dry-run")
    assert ("TorchScript" in answer.note("removal-ahead"), "replace-torch" in answer.codes("steps")) == (True, False)


@pytest.mark.parametrize("wish", [("--project", "paper"), ("--with", "fvcore")])
def test_upgrade_stops_before_it_and_warns_when_told_to_go_on(pc, wish):
    env = pc.install("env", *wish)
    held = pc("upgrade", "--prefix", env, "--yes")
    assert (versions_in(env)["torch"], "TorchScript" in held.note("removal-avoided")) == ("2.15.0+cu132", True)
    assert "will not work" in pc("upgrade", "--prefix", env, "--torch", "2.16", "--dry-run").note("removal-ahead")


def test_upgrade_names_it_even_when_nothing_is_known_to_need_it(pc):
    env = pc.install("env", "--torch", "2.15")
    answer = pc("upgrade", "--prefix", env, "--dry-run")
    assert ("TorchScript" in answer.note("removal-ahead"), "replace-torch" in answer.codes("steps")) == (True, True)


def test_explain_names_it_and_its_repair_works(pc):
    env = pc.install("env")
    (pc.folder / "error.txt").write_text(ERROR)
    answer = pc("explain", "error.txt", "--prefix", env)
    assert (answer.codes("causes"), "2.15" in answer["causes"][0]["message"]) == (["torchscript-removed"], True)
    assert pc(*answer["repair"], "--yes").status == 0
    assert pc.python(env, "paper/main.py").returncode == 0
    assert pc("explain", "error.txt", "--prefix", env).codes("causes") == ["error-from-elsewhere"]


def test_a_release_that_fails_its_check_offers_the_one_before(pc):
    pc.env["STAND_IN_TORCH"] = "bad-2.16.0+cu132"
    failed = pc("install", "--env", "venv", "--prefix", "env", "--yes")
    assert (failed.status, "--torch 2.15.0+cu132" in failed["error"]["next"]) == (1, True), failed
    assert pc("repair", "--prefix", "env", "--torch", "2.15.0+cu132", "--yes").status == 0
