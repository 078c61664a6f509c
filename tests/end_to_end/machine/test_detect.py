import shutil

import pytest
from support.program import RTX_4060, WINDOWS_BUILD

GTX_1060 = "GeForce GTX 1060 6GB|472.12|11 4|6 1|6144|1c0310de"


def card_of(profile):
    (gpu,) = (gpu for gpu in profile["gpus"] if gpu["vendor"] == "nvidia")
    return (
        profile["driver"],
        profile["cuda_max"],
        gpu["name"],
        gpu["compute_capability"],
        gpu["memory_mib"],
        gpu["pci_id"],
    )


RTX_4060_FACTS = ("560.94", "12.6", "NVIDIA GeForce RTX 4060 Laptop GPU", "8.9", 8188, "10de:28e0")


def test_a_machine_with_no_driver_is_still_profiled(program):
    profile = program("detect")
    assert (profile.status, profile["os"], profile["driver"]) == (0, program.os, None)
    assert profile.codes("problems") == ["not-found"]
    assert profile["system"]["memory_mib"] > 500
    assert profile["system"]["drives"][0]["free_mib"] > 0


@pytest.mark.parametrize("part", ["smi", "nvml"])
def test_one_probe_is_enough(program, part):
    program.install_driver(part)
    program.env[f"STAND_IN_{part.upper()}"] = RTX_4060
    profile = program("detect")
    assert card_of(profile) == RTX_4060_FACTS
    assert profile["problems"] == []


def test_the_cuda_api_sees_a_card_that_the_user_has_hidden(program):
    program.install_driver("cuda")
    program.env |= {"STAND_IN_CUDA": RTX_4060, "CUDA_VISIBLE_DEVICES": "-1"}
    assert card_of(program("detect"))[1:5] == RTX_4060_FACTS[1:5]


def test_an_old_driver_is_asked_again_without_compute_cap(program):
    program.give_gpu(GTX_1060)
    profile = program("detect")
    assert card_of(profile) == ("472.12", "11.4", "GeForce GTX 1060 6GB", "6.1", 6144, "10de:1c03")
    assert profile["problems"] == []


def test_the_drivers_own_answer_wins_a_disagreement(program):
    program.install_driver("smi", "nvml")
    program.env |= {"STAND_IN_NVML": RTX_4060, "STAND_IN_SMI": RTX_4060.replace("560.94", "551.23")}
    profile = program("detect")
    assert card_of(profile) == RTX_4060_FACTS
    assert "551.23" in next(each["message"] for each in profile["problems"] if each["code"] == "probes-disagree")


@pytest.mark.slow
def test_a_driver_that_hangs_or_crashes_is_a_problem_and_not_our_end(program):
    program.env["TORCH_SETUP_TIMEOUT_SCALE"] = "0.5"
    program.install_driver("smi", "cuda", "nvml")
    program.env |= {"STAND_IN_SMI": RTX_4060, "STAND_IN_CUDA": "hang", "STAND_IN_NVML": "crash"}
    profile = program("detect")
    assert card_of(profile) == RTX_4060_FACTS
    assert set(profile.codes("problems")) == {"probe-timeout", "probe-crashed"}
    assert not program.processes()


def test_a_pending_restart_is_not_mistaken_for_no_gpu(program):
    program.install_driver("nvml")
    program.env["STAND_IN_NVML"] = "error 18"
    answer = program("plan")
    assert answer.status == 3
    assert "Restart" in answer["error"]["next"]


@pytest.mark.wine
def test_a_copy_of_the_dll_is_read_on_linux(linux, tmp_path):
    dll = WINDOWS_BUILD / "cmake/stand-ins/nvcuda.dll"
    profile = linux("detect", "--from", dll)
    assert (profile["os"], profile["driver"], profile["cuda_max"]) == ("windows", "560.94", "12.6")
    for length in (100, 1000, dll.stat().st_size // 3):
        (tmp_path / "cut.dll").write_bytes(dll.read_bytes()[:length])
        assert linux("detect", "--from", tmp_path / "cut.dll").outcome == (1, "dll-damaged")
    assert linux("detect", "--from", WINDOWS_BUILD / "portable/Qt6Core.dll").outcome == (1, "dll-unrecognised")


@pytest.mark.wine
def test_the_driver_store_is_searched_and_its_old_copies_do_not_win(windows, wine):
    for folder, dll in (("nvlt.inf_amd64_1", "nvcuda.dll"), ("nv_dispi.inf_amd64_2", "nvcuda-472.dll")):
        (wine.driver_store / folder).mkdir(parents=True)
        shutil.copy(windows.stand_ins / dll, wine.driver_store / folder / "nvcuda64.dll")
    assert windows("detect")["driver"] == "560.94"
    # After a rollback, the copy in use is the older one.
    shutil.copy(windows.stand_ins / "nvcuda-472.dll", wine.system32 / "nvcuda.dll")
    windows.env["STAND_IN_CUDA"] = GTX_1060
    assert windows("detect")["driver"] == "472.12"
    wine.remove_driver()
    (wine.driver_store / "nvlt.inf_amd64_1").mkdir()
    shutil.copy(windows.stand_ins / "nvidia-smi.exe", wine.driver_store / "nvlt.inf_amd64_1")
    windows.env["STAND_IN_SMI"] = RTX_4060
    assert card_of(windows("detect")) == RTX_4060_FACTS


@pytest.mark.wine
def test_a_card_with_no_driver_is_named_from_the_pci_bus(windows, wine):
    key = r"HKLM\System\CurrentControlSet\Enum\PCI\VEN_10DE&DEV_25A2&SUBSYS_00000000&REV_A1"
    wine.set_registry(
        key + r"\0",
        ClassGUID="{4d36e97e-e325-11ce-bfc1-08002be10318}",
        DeviceDesc="3D Video Controller",
        HardwareID=[r"PCI\VEN_10DE&DEV_25A2", r"PCI\VEN_10DE&DEV_25A2&CC_0302"],
    )
    try:
        assert card_of(windows("detect")) == (None, None, "NVIDIA GeForce RTX 3050 Mobile", "8.6", None, "10de:25a2")
        assert windows("plan").outcome == (3, "no-driver")
    finally:
        wine.delete_registry(key)


@pytest.mark.wine
def test_windows_settings_and_toolkits_are_read(windows, wine):
    toolkit = wine.drive_c / "Program Files/NVIDIA GPU Computing Toolkit/CUDA/v11.8"
    for name, text in (("bin/nvcc.exe", ""), ("include/cuda.h", "#define CUDA_VERSION 11080\n")):
        (toolkit / name).parent.mkdir(parents=True)
        (toolkit / name).write_text(text)
    shutil.copy(WINDOWS_BUILD / "portable/micromamba/msvcp140.dll", wine.system32)
    for enabled in (1, 0):
        wine.set_registry(r"HKLM\SYSTEM\CurrentControlSet\Control\FileSystem", LongPathsEnabled=enabled)
        system = windows("detect")["system"]
        assert system["long_paths"] == bool(enabled)
    assert [each["version"] for each in system["cuda_toolkits"]] == ["11.8"]
    assert system["vc_runtime"].startswith("14.")
