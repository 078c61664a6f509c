"""A project is solved as a whole before anything large is fetched, and none of its code runs for that."""

import json
import os

import pytest
from support import wheels
from support.environments import save_files

WINDOWS_PC = {"os": "windows", "driver": "560.94", "gpus": [{"name": "RTX 4060", "compute_capability": "8.9"}]}


@pytest.fixture
def plan(gpu_pc, server):
    server.missing_status = 404

    def run(files, *options):
        for name, text in files.items():
            save_files(gpu_pc.folder / "repo", [name])
            (gpu_pc.folder / "repo" / name).write_text(text)
        return gpu_pc("plan", "--env", "conda", "--project", gpu_pc.folder / "repo", *options)

    return run


def publish(server, name, version, requires=(), tags=None):
    file, content = wheels.wheel(name, version, {}, requires)
    server.publish("/simple", file.replace("py3-none-any", tags or "py3-none-any"), content)


def packages_of(answer):
    return {each["name"]: (each["version"], each["from"], *each["needs"]) for each in answer["packages"]}


def test_every_package_is_listed_and_what_needs_tools_is_named_without_running_it(plan, server, tmp_path):
    setup = f"import setuptools\nopen({str(tmp_path / 'ran')!r}, 'w')\n"
    setup += "setuptools.setup(name='fast', install_requires=['deep'], ext_modules=[Extension('c', [])])\n"
    server.publish("/simple", *wheels.archive("fast", "2.0", {"setup.py": setup}))
    publish(server, "fast", "2.0", ["deep"], "cp312-cp312-manylinux2014_x86_64")
    publish(server, "top", "1.0", ["fast", "torch"])
    publish(server, "deep", "3.0")
    (tmp_path / "pc.json").write_text(json.dumps(WINDOWS_PC))
    files = {
        "requirements.txt": "top\nclip @ git+https://git.example/clip\n",
        "setup.py": setup.replace("fast", "mine"),
    }
    answer = plan(files, "--machine", tmp_path / "pc.json")
    assert packages_of(answer) == {
        "torch": ("2.14.1+cu126", "index"),
        "torchvision": ("0.29.1+cu126", "index"),
        "filelock": ("3.0", "index"),
        "numpy": ("2.1.0", "index"),
        "top": ("1.0", "index"),
        "fast": ("2.0", "source", "compiler"),
        "deep": ("3.0", "index"),
        "clip": (None, "source", "git"),
        "mine": (None, "project", "compiler"),
        "git": (None, "conda"),
    }, answer
    assert "fast, mine" in answer.note("needs-compiler")
    assert packages_of(plan(files))["fast"] == ("2.0", "index"), "Linux has a wheel"
    assert not (tmp_path / "ran").exists()
    assert packages_of(plan(files, "--offline"))["top"] == (None, "index")


def test_a_misspelt_name_a_conflict_and_an_unknown_import_are_named(plan, server):
    publish(server, "one", "1.0", ["shared<2"])
    publish(server, "two", "1.0", ["shared>=2"])
    publish(server, "shared", "1.0")
    publish(server, "shared", "2.0")
    publish(server, "mystery", "1.0")
    answer = plan({"requirements.txt": "one\ntransfomers\ntwo\n", "main.py": "import mystery\n"})
    assert "Did you mean transformers?" in answer.note("package-refused"), answer
    assert "two cannot be installed. The packages need versions that cannot be installed together" in answer.note(
        "package-refused"
    )
    assert "mystery (main.py:1)" in answer.note("unknown-imports")
    assert {"one", "mystery"} & set(packages_of(answer)) == {"one"}


def test_python_and_torch_give_way_to_what_lies_deep_in_the_dependencies(plan, server):
    publish(server, "top", "1.0", ["middle"])
    publish(server, "middle", "1.0", ["bottom"])
    publish(server, "bottom", "1.0", tags="cp310-cp310-manylinux2014_x86_64")
    answer = plan({"requirements.txt": "top\n"})
    assert (answer["build"]["python"], bool(answer.note("fitted-to-project"))) == ("3.10", True), answer
    wheels.publish_build(server, "cu126", "2.13.0", "0.28.0")
    publish(server, "bottom", "1.0", ["torch<2.14"])
    assert plan({}, "--python", "3.12")["build"]["torch"] == "2.13.0+cu126"


def test_a_limit_that_no_metadata_tells_holds_for_a_dependency_too(plan, server):
    publish(server, "top", "1.0", ["diffusers==0.25.0"])
    publish(server, "diffusers", "0.25.0", ["huggingface-hub"])
    publish(server, "huggingface_hub", "0.25.2")
    publish(server, "huggingface_hub", "1.0")
    assert packages_of(plan({"requirements.txt": "top\n"}))["huggingface-hub"] == ("0.25.2", "index")


def test_old_code_gets_the_versions_of_its_time(plan, server, tmp_path):
    for version in ("1.0", "2.0"):
        publish(server, "loose", version, ["late"])
        publish(server, "late", version)
    publish(server, "pillow", "9.0")
    plan({"requirements.txt": "loose\n", "old.py": "from PIL import Image\nImage.ANTIALIAS\n"})
    os.utime(tmp_path / "repo/old.py", (1_654_084_800, 1_654_084_800))
    assert plan({})["as_of"] == "2022-06-01"
    assert plan({}, "--as-of", "2022-06-01").note("as-of-unheeded")
    server.date_files({"loose-2": "2023-01-01", "late-1": "2023-03-01", "late-2": "2025-01-01"})
    assert packages_of(plan({}, "--as-of", "today"))["loose"][0] == "2.0"
    answer = plan({}, "--torch", "2.14.1")
    assert "--as-of today" in answer.note("old-project")
    assert [packages_of(answer)[name][0] for name in ("loose", "late")] == ["1.0", "1.0"], answer
    assert all(part in answer.note("as-of") for part in ("torch 2.14.1", "late 1.0"))
    assert "loose" not in answer.note("as-of")


def test_a_guess_gives_way_to_another_package_with_that_module(plan, server):
    publish(server, "augment", "1.0", ["opencv-python-headless"])
    publish(server, "opencv_python_headless", "4.12")
    publish(server, "opencv_python", "4.12")
    assert "opencv-python" in packages_of(plan({"main.py": "import cv2\n"}))
    assert "opencv-python" not in packages_of(plan({}, "--without", "opencv-python"))
    assert "opencv-python" not in packages_of(plan({"requirements.txt": "augment\n"}))
