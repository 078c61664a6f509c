"""Verification and repair, on real venvs with stand-in wheels. test_real_torch.py does the same with real torch."""

import signal

import pytest
from support import wheels
from support.environments import make_venv, site, swap_for_cpu_build
from support.program import snapshot
from support.server import Faults


def failed_checks(answer):
    return {check["id"]: check["detail"] for check in answer["checks"] if check["status"] == "fail"}


def test_a_healthy_environment_is_left_untouched(gpu_pc, env):
    before = snapshot(env)
    answer = gpu_pc("repair", "--prefix", env / "bin/python", "--yes", "--report", env.parent / "report.md")
    assert (answer.status, answer["steps"]) == (0, []), answer
    assert answer["benchmark"]["gpu_gflops"] > 0
    assert snapshot(env) == before
    assert "pass  convolution" in (env.parent / "report.md").read_text()


@pytest.mark.slow
def test_a_crash_a_wrong_result_and_a_hidden_gpu_are_findings(gpu_pc, env):
    gpu_pc.env["STAND_IN_TORCH"] = "crash"
    crashed = gpu_pc("verify", "--prefix", env)
    assert list(failed_checks(crashed)) == ["backward"]
    assert "dataloader" in crashed.codes("checks")
    for mode, error in (("wrong", "nan"), ("inexact", "0.0")):
        gpu_pc.env["STAND_IN_TORCH"] = mode
        assert f"wrong result (relative error {error}" in failed_checks(gpu_pc("verify", "--prefix", env))["matmul"]
    gpu_pc.env |= {"STAND_IN_TORCH": "", "CUDA_VISIBLE_DEVICES": "-1"}
    hidden = gpu_pc("repair", "--prefix", env, "--yes")
    assert (hidden.outcome, hidden["steps"]) == ((1, "cuda-devices-hidden"), [])


def test_a_cpu_build_is_swapped_for_the_same_version_and_undone(gpu_pc, env, server):
    wheels.publish_build(server, "cu132", "2.15.0", "0.29.2")
    gpu_pc.env["STAND_IN_SMI"] = "NVIDIA GeForce RTX 4060|616.56|13 4|8 9|8188|288210de"
    swap_for_cpu_build(env, server)
    before = snapshot(env)
    assert gpu_pc("verify", "--prefix", env, "--variant", "cpu").status == 0
    dry_run = gpu_pc("repair", "--prefix", env, "--dry-run")
    assert dry_run.outcome == (1, "cpu-only-build")
    assert dry_run.codes("steps") == ["download", "replace-torch", "replace-torchvision", "guard-torch", "verify"]
    assert snapshot(env) == before
    assert gpu_pc("repair", "--prefix", env, "--yes").status == 0
    assert (site(env) / "torch-2.14.1+cu126.dist-info").exists()
    assert gpu_pc("undo", "--prefix", env, "--yes").status == 0
    assert snapshot(env) == before
    assert gpu_pc("undo", "--prefix", env, "--yes").outcome == (1, "nothing-to-undo")


@pytest.mark.slow
def test_a_repair_that_fails_or_does_not_help_changes_nothing(gpu_pc, env, server):
    swap_for_cpu_build(env, server)
    before = snapshot(env)
    server.faults = Faults(only="cu126/torch-", corrupt=True)
    assert gpu_pc("repair", "--prefix", env, "--yes").outcome == (1, "download-corrupt")
    server.faults = Faults()
    gpu_pc.env["STAND_IN_TORCH"] = "no-kernel"
    assert gpu_pc("repair", "--prefix", env, "--yes").outcome == (1, "repair-did-not-help")
    assert snapshot(env) == before


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_stopped_at_each_step_it_is_the_old_environment_or_a_verified_one(gpu_pc, env, server, how):
    wheels.publish_build(server, extra_files=2000)
    swap_for_cpu_build(env, server)
    before = snapshot(env)
    journal = env / ".torch-setup/open"
    server.traffic.sent.clear()
    server.faults = Faults(only="cu126/torch-", link_rate=1_000_000)
    moments = [
        lambda: server.sent("cu126/torch-") > 200_000,
        journal.exists,
        lambda: any(journal.glob("new/lib/*/*/torch")),
        (journal / "journal.json").exists,
        lambda: (journal / "old").exists() and any("benchmark" in words for words in gpu_pc.processes().values()),
    ]
    for moment in moments:
        running = gpu_pc.start("repair", "--prefix", env, "--yes")
        running.wait_until(moment)
        if how == signal.SIGINT:
            running.signal(how)
            assert running.answer().status == 130
        else:
            running.kill()
        if journal.exists():
            assert (how, gpu_pc("verify", "--prefix", env).outcome) == (signal.SIGKILL, (1, "repair-interrupted"))
            assert gpu_pc("undo", "--prefix", env, "--yes").status == 0
        assert snapshot(env) == before
    running = gpu_pc.start("repair", "--prefix", env, "--yes")
    running.wait_until(moments[3])
    running.kill()
    assert gpu_pc("repair", "--prefix", env, "--yes").status == 0


@pytest.mark.slow
def test_condas_torch_under_pips_is_set_aside_with_its_record(gpu_pc, env):
    (env / "conda-meta").mkdir()
    (env / "conda-meta/pytorch-2.5.1-cpu_0.json").write_text('{"files": ["lib/libtorch_cpu.so"]}')
    (env / "lib/libtorch_cpu.so").write_text("conda's")
    answer = gpu_pc("repair", "--prefix", env, "--yes")
    assert (answer.status, answer.codes("found")) == (0, ["conda-pip-mixed"]), answer
    assert answer.codes("steps") == ["download", "replace-torch", "guard-torch", "verify"]
    assert [*env.glob("conda-meta/*"), *env.glob("lib/*.so")] == []


@pytest.mark.slow
def test_a_file_that_vanishes_again_stops_the_repair_once(gpu_pc, env):
    for outcome in ((0, None), (1, "antivirus-removes-files"), (0, None)):
        (site(env) / "torch/lib/core.dll").unlink(missing_ok=True)
        assert gpu_pc("repair", "--prefix", env, "--yes").outcome == outcome


@pytest.mark.slow
def test_a_changed_byte_is_found_and_a_harmless_edit_is_not_undone(gpu_pc, env):
    with (site(env) / "torch/__init__.py").open("a") as file:
        file.write("# my note\n")
    edited = gpu_pc("repair", "--prefix", env, "--yes")
    assert (edited.status, edited["steps"]) == (0, [])
    with (site(env) / "torch/lib/core.dll").open("r+b") as file:
        file.write(b"MZ....")
    assert gpu_pc("verify", "--prefix", env).outcome == (1, "files-damaged")


@pytest.mark.slow
def test_personal_packages_are_put_behind_the_environments(gpu_pc, env, tmp_path):
    # A venv puts its own packages first, so the personal folder is moved ahead as it is in a conda environment.
    personal = tmp_path / ".local" / site(env).relative_to(env)
    (personal / "torch").mkdir(parents=True)
    (personal / "torch/__init__.py").write_text("raise ImportError")
    (site(env) / "a.pth").write_text(f"import sys; sys.path.insert(0, {str(personal)!r})\n")
    answer = gpu_pc("repair", "--prefix", env, "--yes")
    assert (answer.status, answer.codes("found")) == (0, ["user-site-shadowing"]), answer
    assert (personal / "torch/__init__.py").exists()


@pytest.mark.slow
def test_the_wrong_interpreter_is_pointed_to_the_right_one_and_gets_nothing(gpu_pc, env, tmp_path):
    make_venv(tmp_path / "bare", options=())
    assert gpu_pc("verify", "--prefix", tmp_path / "bare").outcome == (1, "torch-not-installed")
    (tmp_path / ".conda").mkdir()
    (tmp_path / ".conda/environments.txt").write_text(f"/gone\r\n{env}\r\n")
    answer = gpu_pc("repair", "--prefix", tmp_path / "bare", "--yes")
    assert (answer.outcome, answer["steps"]) == ((1, "wrong-interpreter"), [])
    assert str(env) in answer["causes"][0]["evidence"]
    assert gpu_pc("repair", "--prefix", tmp_path / "bare", "--yes", "--torch", "2.14").status == 0


@pytest.mark.slow
def test_two_checks_that_compete_for_memory_do_not_fail_a_healthy_gpu(gpu_pc, env):
    gpu_pc.env["STAND_IN_TORCH"] = "memory-for-one"
    assert gpu_pc("verify", "--prefix", env).outcome == (0, None)


def test_a_card_that_others_have_filled_is_left_out_unless_all_are(gpu_pc, env):
    gpu_pc.env["STAND_IN_CARDS"] = "free,full"
    answer = gpu_pc("verify", "--prefix", env)
    assert (answer.status, answer["devices"], "busy-gpu" in answer.codes("checks")) == (0, ["Stand-in GPU"], True)
    gpu_pc.env["STAND_IN_CARDS"] = "full,full"
    assert gpu_pc("verify", "--prefix", env).outcome == (1, "gpu-out-of-memory")


@pytest.mark.slow
def test_a_proven_fault_is_mended_first_and_what_it_hid_is_mended_next(gpu_pc, env, server):
    swap_for_cpu_build(env, server)
    (site(env) / "torch/lib/core.dll").unlink()
    answer = gpu_pc("repair", "--prefix", env, "--yes")
    assert (answer.status, answer["devices"], "another-fault" in answer.codes("notes")) == (
        0,
        ["Stand-in GPU"],
        True,
    ), answer


@pytest.mark.wine
@pytest.mark.deep
def test_a_numpy_that_crashes_on_windows_is_installed_only_on_request_then_named_and_replaced(windows, server, channel):
    windows.give_gpu()
    windows.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    server.publish("/simple", *wheels.crashing_numpy())
    env = windows.folder / "env"
    answer = windows("install", "--prefix", env, "--with", "numpy==2.5.5", "--yes")
    assert answer.outcome == (1, "numpy-crashes"), answer
    assert windows("verify", "--prefix", env).codes("causes") == ["numpy-crashes"]
    assert windows("repair", "--prefix", env, "--yes").outcome == (0, None)
    assert [each.name for each in env.glob("Lib/site-packages/numpy-*")] == ["numpy-2.1.0.dist-info"]
