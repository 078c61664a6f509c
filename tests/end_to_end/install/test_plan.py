import json

import pytest
from support import wheels
from support.server import Faults


def test_a_saved_profile_gives_a_build_and_its_commands_with_no_network(program, tmp_path):
    del program.env["TORCH_SETUP_SOURCES"]
    profile = tmp_path / "张三's PC.json"
    profile.write_text(json.dumps({"driver": "560.94", "gpus": [{"name": "GeForce RTX 4060"}]}), encoding="utf-16")
    plan = program("plan", "--machine", profile, "--torch", "v2.2", "--variant", "CUDA 12.1", "--offline")
    assert (plan.status, plan["build"]["torch"], plan["download_bytes"]) == (0, "2.2.2+cu121", None)
    assert plan["commands"] == [
        "conda create -n pytorch --override-channels -c conda-forge python=3.12 pip",
        "conda activate pytorch",
        'pip install torch==2.2.2+cu121 torchvision==0.17.2+cu121 "numpy<2" '
        "--index-url https://download.pytorch.org/whl/cu121",
    ]
    assert not program.home.exists()


@pytest.mark.parametrize(
    "words",
    [
        ["frobnicate"],
        ["plan", "--torch", "new"],
        ["plan", "--nope"],
        ["plan", "12.6"],
        ["verify"],
        ["install"],
        ["undo"],
    ],
)
def test_wrong_usage_exits_with_2(linux, words):
    answer = linux(*words)
    assert answer.status == 2
    assert answer["error"]["next"]


def test_wishes_that_cannot_be_met_exit_with_3_and_offer_others(gpu_pc):
    plan = gpu_pc("plan", "--torch", "2.15")
    assert (plan.outcome, plan["build"]) == ((3, "driver-too-old"), None)
    assert plan["alternatives"][0]["torch"] == "2.14.1+cu126"
    assert [note["level"] for note in plan["notes"]] == ["blocker"]


def test_the_next_build_is_taken_when_no_source_has_the_newest(gpu_pc, server):
    gpu_pc.env["STAND_IN_SMI"] = "NVIDIA GeForce RTX 4060|616.56|13 4|8 9|8188|288210de"
    plan = gpu_pc("plan")
    assert plan["build"]["torch"] == "2.14.1+cu126"
    assert "2.16.0+cu134" in plan.note("newest-unavailable")
    assert plan["download_bytes"] == sum(len(file) for path, file in server.files.items() if "cu126" in path)


def test_a_listed_file_that_is_not_there_is_not_promised_nor_swapped_for_the_cpu(gpu_pc, server):
    server.faults = Faults(only="cu126/torch-", then="403")
    assert gpu_pc("plan").outcome == (3, "index-has-no-build")


def test_a_release_newer_than_the_catalog_is_offered_but_never_the_default(gpu_pc, server):
    wheels.publish_build(server, release="3.1.0", vision="1.1.0")
    plan = gpu_pc("plan")
    assert plan["build"]["torch"] == "2.14.1+cu126"
    assert [each["torch"] for each in plan["alternatives"] if each["untested"]] == ["3.1.0+cu126"]
    pinned = gpu_pc("plan", "--torch", "3.1")
    assert pinned["build"]["torchvision"] == "1.1.0+cu126"
    assert "untested" in pinned.codes("notes")


def test_torchaudio_never_blocks_torch(gpu_pc):
    plan = gpu_pc("plan", "--packages", "torch,torchaudio")
    assert (plan.status, plan["build"]["torchaudio"], plan["build"]["torchvision"]) == (0, None, None)
    assert "no-torchaudio" in plan.codes("notes")


def test_a_source_out_of_reach_is_only_a_warning(gpu_pc, server):
    server.close()
    plan = gpu_pc("plan")
    assert (plan.status, plan["build"]["torch"], plan["download_bytes"]) == (0, "2.14.1+cu126", None)
    assert "source-unreachable" in plan.codes("notes")


def test_explain_reads_a_utf16_log_of_ten_megabytes(program, tmp_path):
    filler = "epoch 12, loss 0.25 (torch 2.7)\r\n" * 80_000
    log = tmp_path / "log.txt"
    log.write_text(filler + "OMP: Error #15: Initiali\r\nzing libiomp5md.dll" + filler, encoding="utf-16")
    assert program("explain", log).codes("causes") == ["openmp-duplicate-runtime"]
    log.write_text(filler)
    assert program("explain", log).outcome == (1, "not-recognised")
