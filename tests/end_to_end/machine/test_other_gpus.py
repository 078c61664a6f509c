"""AMD's and Intel's cards, and Windows on ARM."""

import json
import shutil

import pytest
from support import indexes, wheels
from support.program import WINDOWS_BUILD

RX_9070, RX_7900, RX_580, RYZEN_GRAPHICS, RADEON_780M = "1002:7550", "1002:744c", "1002:67df", "1002:164e", "1002:15bf"
ARC_B580 = "8086:e20b"
FIRST_GPU = "import torch; print(torch.cuda.get_device_name(torch.device('cuda')))"


def use_indexes(pc, server, channel="conda-forge", scale=0.002):
    amd = {"name": "AMD", "url": indexes.publish_rocm(server, pc.os, scale), "connections": 8}
    pc.use_sources(wheels.publish_index(server) | {"amd": [amd], "conda": [channel]})


def give_radeons(pc, targets, *devices):
    pc.give_pci_devices(*devices)
    pc.env["STAND_IN_HIP"] = targets


def installed(env):
    return {path.name.split("-")[0]: path.name.split("-")[1].removesuffix(".dist") for path in env.rglob("*.dist-info")}


def device_packages(plan):
    return [each["name"] for each in plan["packages"] if each["name"].startswith("amd-torch-device")]


@pytest.mark.slow
def test_a_radeon_gets_amds_build_by_default_and_is_repaired(program, server, channel, scale):
    use_indexes(program, server, channel, scale)
    give_radeons(program, "gfx1036,gfx1201", RYZEN_GRAPHICS, RX_9070)
    env = program.folder / "env"
    answer = program("install", "--env", "conda", "--prefix", env, "--yes")
    assert (answer.status, answer["verification"]["devices"]) == (0, ["Stand-in gfx1201"]), answer
    assert answer["build"]["gfx"] == ["gfx1201"]
    statuses = {check["id"]: check["status"] for check in answer["verification"]["checks"]}
    assert [statuses[name] for name in ("batch_norm", "lstm", "unactivated")] == ["pass"] * 3
    assert [name for name in installed(env) if "gfx" in name and "gfx12" not in name] == []
    assert (installed(env)["rocm"], "amd_torch_device_gfx12_0" in installed(env)) == ("10.2.0", True)
    assert program.python(env, "-c", FIRST_GPU).stdout.strip() == "Stand-in gfx1201"
    assert "No broken requirements" in program.python(env, "-m", "pip", "check").stdout
    library = next(env.rglob("rocm_sdk_core.dll"))
    library.unlink()
    mended = program("repair", "--prefix", env, "--yes")
    assert (mended.status, mended.codes("steps").count("replace-rocm-sdk-core"), library.exists()) == (0, 1, True)
    assert "replace-torch" not in mended.codes("steps")
    assert (program("remove", "--prefix", env, "--yes").status, env.exists()) == (0, False)


@pytest.mark.slow
def test_repair_follows_a_change_of_cards(linux, server):
    use_indexes(linux, server)
    give_radeons(linux, "")
    env = linux.install("env")
    give_radeons(linux, "gfx1201", RX_9070)
    for targets, devices, cause in (
        ("gfx1201", [RX_9070], "cpu-only-build"),
        ("gfx1036,gfx1201", [RYZEN_GRAPHICS, RX_9070], "amd-other-gpu-first"),
        ("gfx1201", [RX_9070], "amd-other-gpu-first"),
        ("gfx1100", [RX_7900], "amd-device-package-missing"),
    ):
        give_radeons(linux, targets, *devices)
        assert linux("verify", "--prefix", env).outcome == (1, cause)
        mended = linux("repair", "--prefix", env, "--yes")
        assert mended.status == 0, mended
        assert linux.python(env, "-c", FIRST_GPU).stdout.strip() == "Stand-in " + targets.split(",")[-1]
    assert "2.15.0+rocm10.2.0" in json.dumps(linux("list"))
    linux.env["STAND_IN_TORCH"] = "no-headers"
    answer = linux("verify", "--prefix", env)
    assert answer.outcome == (1, "miopen-compile-failed")
    assert [check["id"] for check in answer["checks"] if check["status"] == "fail"] == ["batch_norm", "lstm"]
    give_radeons(linux, "", RX_7900)
    assert linux("verify", "--prefix", env).outcome == (1, "amd-no-gpu")


def test_which_radeon_is_served_and_what_the_others_are_told(linux, server):
    use_indexes(linux, server)
    linux.give_pci_devices(RADEON_780M, RX_9070)
    assert device_packages(linux("plan")) == ["amd-torch-device-gfx1201", "amd-torch-device-gfx12-0"]
    assert device_packages(linux("plan", "--gpu", "0"))[0] == "amd-torch-device-gfx1103"
    pasted = linux("plan", "--paste", 'pip install "torch[device-gfx1201]" -i https://repo.amd.com/rocm/whl/')
    assert (pasted["build"]["variant"], pasted.note("pins-moved")) == ("rocm10.2.0", "")
    linux.give_pci_devices(RYZEN_GRAPHICS)
    plan = linux("plan")
    assert (plan["build"]["variant"], "--variant rocm" in plan.note("amd-gpu")) == ("cpu", True)
    assert device_packages(linux("plan", "--variant", "ROCm")) == ["amd-torch-device-gfx1036"]
    linux.give_pci_devices(RX_580)
    assert "do not support" in linux("plan").note("amd-gpu")
    assert linux("plan", "--variant", "rocm").outcome == (3, "no-amd-gpu")
    linux.give_pci_devices(RX_9070)
    linux.give_gpu()
    assert linux("plan")["build"]["variant"] == "cu126"


def test_a_radeon_never_gets_the_cpu_build_because_a_part_is_missing(linux, server):
    use_indexes(linux, server)
    linux.give_pci_devices(RX_9070)
    del server.pages["/rocm/whl-next/rocm-sdk-device-gfx1201/"]
    assert linux("plan").outcome == (3, "index-has-no-build")


def test_a_newer_build_of_amds_is_learnt(linux, server):
    use_indexes(linux, server)
    indexes.publish_rocm(server, "linux", 0.002, "2.16.0", "0.29.2", "10.3.0")
    linux.give_pci_devices(RX_9070)
    assert linux("plan")["build"]["torchvision"] == "0.29.2+rocm10.3.0"


def test_amds_driver_is_a_warning_and_never_a_block(program, server):
    use_indexes(program, server)
    for driver, warns in (("", True), ("32.0.21045.29003", program.os == "windows"), ("32.0.31041.5005", False)):
        program.give_pci_devices(RX_9070, driver=driver)
        plan = program("plan", "--env", "conda")
        assert (plan.status, plan["build"]["variant"], "amd-driver" in plan.codes("notes")) == (0, "rocm10.2.0", warns)


@pytest.mark.slow
def test_a_bundle_and_a_download_serve_a_radeon_with_no_network(program, server, channel):
    use_indexes(program, server, channel)
    give_radeons(program, "gfx1036,gfx1201", RYZEN_GRAPHICS, RX_9070)
    cards = ["--card", "Radeon RX 9070 XT", "--card", "AMD Radeon 780M", "--card-os", program.os]
    app = ["--app", WINDOWS_BUILD / "portable"] if program.os == "windows" else []
    made = program("bundle", *cards, *app, "--out", program.folder / "stick", "--yes")
    assert made.status == 0, made
    assert len(program("download", "--out", program.folder / "files")["files"]) == 10
    server.close()
    shutil.rmtree(program.home)
    assert len(program("plan", "--offline", "--wheel", program.folder / "files")["files"]) == 10
    answer = program("install", "--bundle", program.folder / "stick", "--prefix", program.folder / "env", "--yes")
    assert (answer.status, answer["verification"]["devices"]) == (0, ["Stand-in gfx1201"]), answer
    if program.os == "linux":
        ran = program.run("bash", "stick/install.sh", "by-script")
        assert (ran.returncode, "on Stand-in gfx1201" in ran.stdout) == (0, True), ran.stderr


@pytest.mark.slow
def test_an_arc_gets_what_only_its_index_has_and_nothing_else_from_there(program, server, channel, scale):
    use_indexes(program, server, channel)
    indexes.publish_xpu(server, program.os, scale)
    program.give_pci_devices(ARC_B580)
    assert "--variant xpu" in program("plan").note("intel-xpu")
    env = program.folder / "env"
    answer = program("install", "--variant", "xpu", "--env", "conda", "--prefix", env, "--yes")
    assert (answer.status, answer["verification"]["devices"]) == (0, ["Stand-in Arc"]), answer
    assert [installed(env)[name] for name in ("triton_xpu", "intel_pti", "filelock")] == ["3.9.0", "0.17.0", "3.0"]
    assert server.sent("/whl/xpu/intel_sycl_rt") == 0
    assert program("install", "--prefix", env, "--with", "numpy<2", "--yes").status == 0


def test_windows_on_arm_is_told_what_it_gets(program, server):
    assert program("detect")["system"]["arm"] is False
    program.use_sources(wheels.publish_index(server))
    spark = {"name": "NVIDIA RTX Spark", "compute_capability": "12.1"}
    profile = program.folder / "pc.json"
    profile.write_text(json.dumps({"os": "windows", "driver": "616.0", "gpus": [spark], "system": {"arm": True}}))
    plan = program("plan", "--machine", profile)
    assert (plan["build"]["variant"], "ARM" in plan.note("cpu-build")) == ("cpu", True)
    assert all(word in plan.note("windows-on-arm") for word in ("emulation", "nvtorch_oot"))


def test_a_radeon_laptop_that_cannot_reach_amd_is_offered_the_cpu_build(linux, server, new_server):
    amd = new_server()
    amd.close()
    sources = wheels.publish_index(server) | {"amd": [{"name": "AMD", "url": amd.url, "connections": 8}]}
    linux.use_sources(sources | {"torch": [{"name": "PyTorch", "url": sources["torch"][0], "connections": 8}]})
    give_radeons(linux, "gfx1103", RADEON_780M)
    for command in (("download", "--out", "files"), ("install", "--env", "venv", "--prefix", "env", "--yes")):
        error = linux(*command)["error"]
        assert ("AMD" in error["message"], "--variant cpu" in error["next"]) == (True, True), error
    assert "--variant cpu" in linux("plan").note("source-unreachable")
    assert linux("download", "--out", "files", "--variant", "cpu").status == 0


def test_a_radeon_under_windows_10_is_offered_the_cpu_build(linux):
    for system, is_offered in (("Windows 10 Version 22H2", True), ("Windows 11 Version 25H2", False)):
        gpus = [{"vendor": "amd", "name": "AMD Radeon 780M", "pci_id": RADEON_780M}]
        (linux.folder / "pc.json").write_text(
            json.dumps({"os": "windows", "gpus": gpus, "system": {"os_name": system}})
        )
        plan = linux("plan", "--machine", "pc.json", "--offline")
        assert ("--variant cpu" in plan.note("amd-needs-windows-11")) == is_offered
