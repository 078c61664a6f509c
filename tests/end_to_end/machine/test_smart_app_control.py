"""Windows' Smart App Control, which blocks torch's unsigned files."""

import json

import pytest
from support.environments import site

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
