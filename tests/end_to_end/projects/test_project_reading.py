"""No source file and no pin is passed over in silence."""

import json

import pytest
from support import wheels
from support.commands import planned
from support.environments import publish, site, uv, write


def notebook(source, output="1"):
    cell = {"cell_type": "code", "source": [source], "outputs": ["OUTPUT"]}
    return json.dumps({"cells": [cell], "nbformat": 4}).replace('"OUTPUT"', output)


@pytest.fixture
def pc(gpu_pc, server):
    for version in ("1.0", "2.0"):
        publish(server, "tqdm", version)
    publish(server, "other")
    return gpu_pc


CODE = {
    "a long file": {"table.py": "X = 1\n" * 300_000 + "import tqdm\n"},
    "NaN in a notebook": {"a.ipynb": notebook("import tqdm", "NaN")},
    "a notebook with large outputs": {"a.ipynb": notebook("import tqdm", f'"{"A" * 34_000_000}"')},
    "capitals": {"A.IPYNB": notebook("import tqdm")},
    "GBK": {"a.py": '# coding: gbk\n"""運"""\nimport tqdm\n"""end"""\n'.encode("gbk")},
}


@pytest.mark.parametrize("case", CODE)
def test_an_import_is_found(pc, tmp_path, case):
    assert "tqdm" in planned(pc, write(tmp_path / "repo", CODE[case]))


def test_code_is_read_however_many_images_lie_beside_it(pc, tmp_path):
    images = {f"data/{label}/{number}.jpg": "" for label in range(300) for number in range(200)}
    assert "tqdm" in planned(pc, write(tmp_path / "repo", images | {"src/models/net/resnet.py": "import tqdm"}))


def test_a_project_with_code_that_cannot_be_read_is_not_called_ready(pc, env, tmp_path):
    repo = write(tmp_path / "repo", {"train.py": "import torch", "demo.ipynb": '{"cells": [{"source": ["import'})
    answer = pc("verify", "--prefix", env, "--project", repo)
    assert ("demo.ipynb" in json.dumps(answer), answer["project_ready"]) == (True, False), answer


PINS = {
    "one folder down": {"paper-main/requirements.txt": "tqdm==1.0", "paper-main/a.py": "import tqdm"},
    "beside a lock": {"requirements.txt": "tqdm==1.0", "uv.lock": "[[package]]\nname = 'other'\nversion = '1.0'\n"},
    "in a notebook": {"a.ipynb": notebook("!pip install tqdm==1.0\nimport tqdm")},
}


@pytest.mark.parametrize("case", PINS)
def test_a_pin_is_followed(pc, tmp_path, case):
    assert planned(pc, write(tmp_path / "repo", PINS[case]))["tqdm"] == "1.0"


def test_a_fork_of_torchvision_is_named(pc, server, tmp_path):
    repo = write(tmp_path / "repo", {"requirements.txt": f"torchvision @ git+{server.url}/vision.git"})
    assert "vision.git" in pc("plan", "--env", "venv", "--project", repo).stderr


@pytest.mark.slow
def test_a_moved_project_is_not_ready(pc, env, tmp_path):
    files = {"pyproject.toml": "[project]\nname = 'app'\nversion = '1'\n[build-system]\n", "src/app/__init__.py": ""}
    repo = write(tmp_path / "repo", files | {"train.py": "import app"})
    link = json.dumps({"url": repo.as_uri(), "dir_info": {"editable": True}})
    name, content = wheels.wheel("app", "1", {"app.pth": f"{repo}/src\n"})
    uv(env, write(tmp_path, {name: content}) / name)
    write(site(env), {"app-1.dist-info/direct_url.json": link})
    assert pc("verify", "--prefix", env, "--project", repo).status == 0
    assert pc("verify", "--prefix", env, "--project", repo.rename(tmp_path / "moved")).status != 0


def test_a_lock_with_many_forks_keeps_its_pin(pc, tmp_path):
    forks = [f"python_full_version == '3.{minor}.*' and platform_machine != 'machine{minor}x'" for minor in range(60)]
    lock = f"[[package]]\nname = 'tqdm'\nversion = '1.0'\nresolution-markers = {json.dumps(forks)}\n"
    assert planned(pc, write(tmp_path / "repo", {"uv.lock": lock, "requirements.txt": "tqdm"}))["tqdm"] == "1.0"


def test_a_notebook_among_other_downloads_is_read_alone(pc, tmp_path):
    downloads = write(tmp_path / "Downloads", CODE["capitals"] | {"unrelated.py": "import yaml"})
    answer = pc("plan", "--env", "venv", "--project", downloads / "A.IPYNB")
    assert answer["requirements"] == ["numpy", "tqdm"], answer


@pytest.mark.parametrize("line", ["\uff03 注释", "-r 依赖.txt"])
def test_a_list_in_gbk_is_refused_by_its_encoding(pc, tmp_path, line):
    repo = write(tmp_path / "repo", {"requirements.txt": line.encode("gbk"), "依赖.txt": "tqdm"})
    answer = pc("plan", "--env", "venv", "--project", repo)
    assert (answer.status != 0, "GBK" in answer.stderr) == (True, True), answer
