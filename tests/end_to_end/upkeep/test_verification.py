"""What the check of an environment finds beside torch itself."""

import json
import shutil

import pytest
from support import nvidia, wheels
from support.program import snapshot


def test_a_failed_benchmark_only_warns_and_a_slow_card_gets_small_products(gpu_pc, env):
    gpu_pc.env["STAND_IN_TORCH"] = "watchdog"
    answer = gpu_pc("verify", "--prefix", env)
    assert (answer.status, {each["id"]: each["status"] for each in answer["checks"]}["benchmark"]) == (0, "warn")
    gpu_pc.env["STAND_IN_TORCH"] = "slow-card"
    assert gpu_pc("verify", "--prefix", env)["benchmark"]["gpu_gflops"] > 0


def test_the_kernel_offers_the_debugger(gpu_pc, server):
    server.publish("/simple", *wheels.wheel("ipykernel", "6.0", {"ipykernel.py": ""}))
    gpu_pc.install("env", "--kernel")
    (kernel,) = gpu_pc.folder.rglob("kernel.json")
    assert json.loads(kernel.read_text())["metadata"] == {"debugger": True}


@pytest.mark.wine
def test_an_environments_own_old_runtime_is_set_aside_and_comes_back_on_undo(windows, wine, server, authority, channel):
    windows.give_gpu()
    windows.use_sources(wheels.publish_index(server) | nvidia.sources(server) | {"conda": [channel]})
    env = windows.folder / "env"
    assert windows("install", "--prefix", env, "--variant", "cpu", "--yes").status == 0
    system = wine.system32 / "msvcp140.dll"
    wines_own = system.read_bytes()
    current = shutil.move(env / "msvcp140.dll", windows.folder)
    for place in (env / "msvcp140.dll", system):
        shutil.copy(windows.stand_ins / "old-runtime.dll", place)
    before = snapshot(env)
    repair = ("repair", "--prefix", env, "--variant", "cu126", "--yes")
    try:
        server.files["/vc_redist.x64.exe"] = authority.sign(nvidia.STAND_IN, "Microsoft Corporation")
        wine.script("vc_redist.x64.exe", "exit|1223")
        assert windows(*repair).outcome == (1, "vc-runtime-outdated")
        assert (server.sent("cu126/torch-") < 1000, snapshot(env)) == (True, before)
        wine.script("vc_redist.x64.exe", f"copy|{windows.path(current)}|C:\\windows\\system32\\msvcp140.dll")
        answer = windows(*repair)
        assert (answer.status, answer.codes("steps")[:2]) == (0, ["install-vc-runtime", "set-aside-vc-runtime"]), answer
        assert [each.name for each in env.glob("msvcp140.dll*")] == ["msvcp140.dll.old"]
        assert windows("undo", "--prefix", env, "--yes").status == 0
        assert snapshot(env) == before
        assert "install-vc-runtime" not in windows(*repair[:-1], "--dry-run").codes("steps")
    finally:
        system.write_bytes(wines_own)
