"""What a PC in the field has, and a clean one does not."""

import json
import shutil

import pytest
from support import nvidia, wheels
from support.environments import site
from support.program import WINDOWS_BUILD, snapshot

BLOCKED = "raise OSError('[WinError 4551] 应用程序控制策略已阻止此文件。 Error loading \"torch/lib/shm.dll\"')"


def test_smart_app_control_is_warned_of_before_the_download(gpu_pc, tmp_path):
    (tmp_path / "pc.json").write_text(json.dumps({"os": "windows", "system": {"smart_app_control": True}}))
    assert gpu_pc("plan", "--machine", tmp_path / "pc.json").note("smart-app-control")
    assert not gpu_pc("plan").note("smart-app-control")


@pytest.mark.wine
def test_smart_app_control_is_read_from_the_registry(windows, wine):
    key = r"HKLM\SYSTEM\CurrentControlSet\Control\CI\Policy"
    for state in (1, 2):
        wine.set_registry(key, VerifiedAndReputablePolicyState=state)
        assert windows("detect")["system"]["smart_app_control"] == (state == 1)


def test_a_blocked_torch_is_never_installed_again(gpu_pc, env):
    (site(env) / "torch/__init__.py").write_text(BLOCKED)
    (site(env) / "torch/lib/core.dll").unlink()
    answer = gpu_pc("repair", "--prefix", env, "--yes")
    assert (answer.outcome, answer["steps"]) == ((1, "app-control-blocked"), []), answer


def test_an_existing_python_reads_its_files_in_the_users_code_page(gpu_pc, env, server):
    # As a .pth file in GBK ends Python 3.9 when UTF-8 is forced.
    (site(env) / "course.pth").write_text("# 课程\nimport os; 'PYTHONUTF8' in os.environ and os._exit(1)\n")
    assert gpu_pc("verify", "--prefix", env).status == 0
    server.publish("/simple", *wheels.source_package("built"))
    assert gpu_pc("install", "--prefix", env, "--with", "built", "--yes").outcome == (0, None)


def test_a_build_reads_its_readme_as_utf_8_where_that_is_safe(gpu_pc, env, server):
    server.publish("/simple", *wheels.source_package("built", build="import sys; assert sys.flags.utf8_mode"))
    gpu_pc.env["LC_ALL"] = "C.UTF-8"
    assert gpu_pc("install", "--prefix", env, "--with", "built", "--yes").outcome == (0, None)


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


def test_a_log_in_gbk_is_read_as_far_as_it_is_ascii(linux, tmp_path):
    for text, code in (("'conda' 不是内部或外部命令", "conda-not-initialised"), ("我的训练很慢", None)):
        (tmp_path / "log.txt").write_text(text, encoding="gbk")
        answer = linux("explain", tmp_path / "log.txt")
        assert (answer.codes("causes"), bool(answer.note("not-utf-8"))) == ([code] if code else [], True)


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


@pytest.mark.wine
def test_the_installer_refuses_a_windows_that_is_too_old(windows, wine):
    (installer,) = WINDOWS_BUILD.glob("TorchSetup-*.exe")
    programs = wine.profile / "AppData/Local/Programs"
    before = snapshot(programs)  # other tests leave files of the user's there
    with wine.version("win81"):
        assert wine.run(installer, "/S") == 3
    assert snapshot(programs) == before
