"""What `plan` and `repair --dry-run` print, against tests/golden/. TORCH_SETUP_UPDATE_GOLDEN=1 writes those anew."""

import json
import os
import re
import shutil

import pytest
from support import wheels
from support.environments import pip, site, swap_for_cpu_build
from support.program import ROOT

CONDA = ["--env", "conda"]
WINDOWS = ["--machine", "pc.json", *CONDA]
PLANS = {
    "default": CONDA,
    "venv": ["--env", "venv", "--name", "mine"],
    "cpu": [*CONDA, "--variant", "cpu"],
    "torchaudio": [*CONDA, "--packages", "torch,torchaudio"],
    "python": [*CONDA, "--python", "3.10", "--gpu", "0"],
    "driver-too-old": [*CONDA, "--torch", "2.15"],
    "python-unsupported": [*CONDA, "--torch", "2.5.1", "--python", "3.14"],
    "not-on-index": [*CONDA, "--torch", "2.5.1"],
    "no-such-gpu": [*CONDA, "--gpu", "3"],
    "offline": [*CONDA, "--offline"],
    "extras": [*CONDA, "--with", "filelock", "numpy<2", "--kernel", "--keep-mirrors", "--starter"],
    "project": [*CONDA, "--offline", "--project", "repo"],
    "pasted": [*CONDA, "--offline", "--paste", "pip install torch==2.3.1 timm -i https://mirror.invalid/whl/cu118"],
    "own-files": [*CONDA, "--wheel", "saved/torch-2.14.1+cu126-py3-none-any.whl"],
    "own-cpu-file": [*CONDA, "--wheel", "saved/torch-2.14.1+cpu-py3-none-any.whl"],
    "own-folder": [*CONDA, "--offline", "--wheel", "saved"],
    "via-conda-channel": ["--via", "conda", "--torch", "2.5.1", "--conda-channel", "conda-forge"],
    "via-conda-forge": ["--via", "conda", "--conda-channel", "conda-forge"],
    "via-conda-into-venv": ["--via", "conda", "--env", "venv"],
    "miniforge": [*CONDA, "--miniforge"],
    "all-users": [*CONDA, "--all-users"],
    "toolkit": [*CONDA, "--cudnn"],
    "no-toolkit": [*CONDA, "--toolkit", "--variant", "cpu"],
    "windows": [*WINDOWS, "--offline"],
    "windows-driver": [*WINDOWS, "--offline", "--install-driver"],
    "windows-system-toolkit": [*WINDOWS, "--offline", "--toolkit", "system", "--cudnn", "--env", "venv"],
    "bundle": ["--bundle", "stick"],
    "bundle-with-toolkit": ["--bundle", "stick", "--toolkit"],
}


GOLDEN = ("default", "driver-too-old", "project", "own-files", "windows-driver")
# Of the other plans: the error, or else one of its steps.
MARKS = {
    "venv": "verify",
    "cpu": "verify",
    "torchaudio": "verify",
    "python": "verify",
    "python-unsupported": "python-unsupported",
    "not-on-index": "index-has-no-build",
    "no-such-gpu": "no-such-gpu",
    "offline": "verify",
    "extras": "keep-mirrors",
    "pasted": "install-extras",
    "own-cpu-file": "wrong-file",
    "own-folder": "verify",
    "via-conda-channel": "verify",
    "via-conda-forge": "verify",
    "via-conda-into-venv": "needs-conda",
    "miniforge": "install-miniforge",
    "all-users": "share",
    "toolkit": "install-toolkit",
    "no-toolkit": "no-toolkit",
    "windows": "verify",
    "windows-system-toolkit": "install-toolkit",
    "bundle": "check-bundle",
    "bundle-with-toolkit": "wrong-usage",
}
UNREAD = ("benchmark", "rejected", "alternatives", "files", "checks")


def comparable(value, pc, server):
    """Without what differs between two runs or two computers, and without the long lists."""
    if isinstance(value, str):
        value = value.replace(str(pc.folder), "FOLDER").replace(server.url.removeprefix("http://"), "SERVER")
        return re.sub(r"\b[0-9a-f]{64}\b", "HASH", re.sub(r"\d+ GFLOPS", "N GFLOPS", value))
    if isinstance(value, list):
        return [comparable(each, pc, server) for each in value]
    if isinstance(value, dict):
        return {key: comparable(each, pc, server) for key, each in value.items() if key not in UNREAD and each}
    return round(value, -5) if type(value) is int else value


def assert_is_golden(answers, name, pc, server):
    found = {case: {"status": each.status} | comparable(dict(each), pc, server) for case, each in answers.items()}
    path = ROOT / f"tests/golden/{name}.json"
    if os.environ.get("TORCH_SETUP_UPDATE_GOLDEN"):
        text = json.dumps(found, indent=1)
        # Each small object on one line.
        path.write_text(re.sub(r"\{[^{}]*\}", lambda match: " ".join(match[0].split()), text) + "\n")
    golden = json.loads(path.read_text())
    assert found.keys() == golden.keys()
    assert {(case, key): each for case in found for key, each in found[case].items()} == {
        (case, key): each for case in golden for key, each in golden[case].items()
    }


def test_plans(gpu_pc, server, tmp_path):
    (tmp_path / "pc.json").write_text('{"os": "windows", "driver": "560.94", "gpus": [{"name": "GeForce RTX 3060"}]}')
    for folder in ("repo", "saved"):
        (tmp_path / folder).mkdir()
    (tmp_path / "repo/requirements.txt").write_text("torch>=1.8\ntqdm\ntriton\n-f https://data.invalid/whl\n")
    (tmp_path / "repo/load.py").write_text("torch.load(path)\n")
    for path, content in server.files.items():
        (tmp_path / "saved" / path.rpartition("/")[2]).write_bytes(content)
    shutil.copytree(ROOT / "tests/release-0.1.0/bundle", tmp_path / "stick")
    answers = {case: gpu_pc("plan", *words) for case, words in PLANS.items()}
    for case, mark in MARKS.items():
        assert mark in (answers[case].codes("steps") if answers[case].status == 0 else answers[case].outcome), case
    builds = {case: answer.get("build") for case, answer in answers.items()}
    assert (builds["cpu"]["variant"], builds["python"]["python"]) == ("cpu", "3.10")
    assert (builds["torchaudio"]["torchvision"], "no-torchaudio" in answers["torchaudio"].codes("notes")) == (
        None,
        True,
    )
    assert builds["via-conda-channel"]["torch"].startswith("2.5.1")
    assert_is_golden({case: answers[case] for case in GOLDEN}, "plan", gpu_pc, server)


@pytest.mark.slow
def test_changes_to_an_existing_environment(gpu_pc, env, server, tmp_path):
    wheels.publish_build(server, "cu121", "2.2.2", "0.17.2")

    def dry_run(*words):
        return gpu_pc("repair", "--prefix", env, "--dry-run", *words)

    answers = {
        "older": dry_run("--torch", "2.2.2", "--kernel"),
    }
    (site(env) / "torch/lib/core.dll").unlink()
    (site(env) / "numpy/__init__.py").unlink()
    answers["damaged"] = dry_run()
    swap_for_cpu_build(env, server)
    pip(env, server, "numpy")
    (tmp_path / "torch.py").touch()
    answers["cpu-build-and-script"] = dry_run()
    assert_is_golden(answers, "repair", gpu_pc, server)
