"""Wheels that the user has downloaded, as browsers leave them."""

import hashlib
import json

import pytest
from support import wheels
from support.program import snapshot


def windows_wheel(project, version, python="cp311", platform="win_amd64", requires=()):
    return f"{project}-{version}-{python}-{python}-{platform}.whl", wheels.wheel(project, version, {}, requires)[1]


TORCH = windows_wheel("torch", "2.5.1+cu121")
VISION = windows_wheel("torchvision", "0.20.1+cu121")


def plan(program, files, *options, gpu="RTX 3060", driver="560.94", as_folder=False):
    profile = {"os": "windows", "driver": driver, "gpus": [{"name": f"NVIDIA GeForce {gpu}"}]}
    (program.folder / "pc.json").write_text(json.dumps(profile))
    folder = program.folder / hashlib.sha1(repr(files).encode()).hexdigest()
    folder.mkdir(exist_ok=True)
    for name, content in files:
        (folder / name).write_bytes(content)
    given = ["--source", folder] if as_folder else ["--wheel", *(folder / name for name, _ in files)]
    return program("plan", "--machine", program.folder / "pc.json", "--offline", *given, *options)


@pytest.mark.parametrize("as_folder", [False, True])
def test_the_files_choose_the_build_and_python_however_they_were_saved(linux, as_folder):
    clean = plan(linux, [TORCH, VISION], as_folder=as_folder)
    assert (clean["build"]["torchvision"], clean["build"]["python"]) == ("0.20.1+cu121", "3.11"), clean
    for old, new in [("+", "%2B"), ("+", " "), (".whl", " (1).whl"), (".whl", ".whl.zip"), (".whl", "(2).zip")]:
        saved = [(name.replace(old, new), content) for name, content in (TORCH, VISION)]
        answer = plan(linux, saved, as_folder=as_folder)
        assert (answer["build"], answer["files"]) == (clean["build"], clean["files"]), new


@pytest.mark.parametrize(
    ("files", "options", "outcome", "wrong", "link"),
    [
        ([TORCH], {"gpu": "RTX 5060", "driver": "576.88"}, (3, "wrong-file"), "no code for", "cu128/torch-2.11.0%2B"),
        ([TORCH], {"driver": "472.12"}, (3, "wrong-file"), "needs driver", "cu118/torch-2.5.1%2Bcu118-cp312"),
        ([windows_wheel("torch", "2.5.1")], {}, (3, "wrong-file"), "CPU build", "cu124/torch-2.5.1%2B"),
        (
            [windows_wheel("torch", "2.5.1+cu121", platform="linux_x86_64")],
            {},
            (3, "wrong-file"),
            "another op",
            "win_amd64",
        ),
        (
            [TORCH, windows_wheel("torchvision", "0.19.1+cu121")],
            {},
            (3, "wrong-file"),
            "0.19.1",
            "0.20.1%2Bcu121-cp311",
        ),
        (
            [TORCH, windows_wheel("torchvision", "0.20.1+cu121", "cp310")],
            {},
            (3, "wrong-file"),
            "3.10, not 3.11",
            "cp311",
        ),
        ([(TORCH[0], TORCH[1][:-40])], {}, (1, "archive-damaged"), "incomplete", "torch-2.5.1"),
        ([(TORCH[0], b"<!DOCTYPE html><title>403</title>")], {}, (1, "saved-error-page"), "web page", "torch-2.5.1"),
    ],
    ids=["card", "driver", "cpu", "platform", "partner", "python", "cut", "page"],
)
@pytest.mark.parametrize("as_folder", [False, True])
def test_the_wrong_file_is_named_with_the_right_ones_link(linux, files, options, outcome, wrong, link, as_folder):
    answer = plan(linux, files, **options, as_folder=as_folder)
    assert answer.outcome == outcome, answer
    assert files[-1][0] in answer["error"]["message"]
    assert (wrong in answer["error"]["message"], link in answer["error"]["next"]) == (True, True), answer


def test_a_wheel_built_for_another_torch_is_refused(linux):
    other = windows_wheel("xformers", "0.0.27", requires=["torch==2.3.1"])
    assert "does not go with PyTorch 2.5.1" in plan(linux, [TORCH, other])["error"]["message"]


def test_a_file_whose_hash_the_catalog_knows_is_checked(linux, tmp_path):
    assert plan(linux, [TORCH])["files"][0]["sha256"]
    (wheel,) = tmp_path.glob("*/*.whl")
    answer = linux("download", "--machine", tmp_path / "pc.json", "--wheel", wheel, "--out", tmp_path / "out")
    assert (answer.outcome, wheel.name in answer["error"]["message"]) == ((1, "download-corrupt"), True)


def test_a_fitting_wheel_in_downloads_is_pointed_out(gpu_pc, tmp_path):
    (tmp_path / "Downloads").mkdir()
    for name, content in (wheels.torch("2.5.1+cu121"), wheels.torch("2.15.0+cu132")):
        (tmp_path / "Downloads" / name).write_bytes(content)
    assert gpu_pc("plan").note("found-in-downloads").endswith("/torch-2.5.1+cu121-py3-none-any.whl (--wheel)")


def test_the_links_are_the_plans_own(gpu_pc, server):
    links = gpu_pc.run(*gpu_pc.command, "plan", "--links").stdout.split()
    assert links[0] == server.url + "/whl/cu126/torch-2.14.1%2Bcu126-py3-none-any.whl"
    assert len(links) == 2


def test_a_folder_installs_with_no_network_and_stays_as_it_was(gpu_pc, server, tmp_path):
    folder = tmp_path / "下载"
    folder.mkdir()
    for path, content in server.files.items():
        (folder / path.rpartition("/")[2].replace("+", "%2B").replace(".whl", " (1).whl")).write_bytes(content)
    before = snapshot(folder)
    answer = gpu_pc("install", "--prefix", tmp_path / "env", "--env", "venv", "--source", folder, "--offline", "--yes")
    assert (answer.status, answer["build"]["torch"]) == (0, "2.14.1+cu126"), answer
    assert (snapshot(folder), server.traffic.targets) == (before, [])
