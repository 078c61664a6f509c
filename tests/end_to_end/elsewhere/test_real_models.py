"""A real model from Hugging Face, which real transformers then loads with no network."""

import json
import shutil

import pytest
from support.environments import write
from support.program import WINDOWS_BUILD, Program, WindowsProgram
from support.wine import Wine

pytestmark = pytest.mark.deep
MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SCRIPT = f"""from transformers import AutoModel, AutoTokenizer
NAME = "{MODEL}"
words = AutoTokenizer.from_pretrained(NAME)("hello", return_tensors="pt")
print(tuple(AutoModel.from_pretrained(NAME)(**words).last_hidden_state.shape))
"""
LISTS = {"today": "torch\ntransformers\n", "2023": "torch==1.12.1\ntransformers==4.30.2\nhuggingface_hub==0.16.4\n"}


@pytest.fixture
def offline(program, tmp_path):
    folder = tmp_path / "o"
    folder.mkdir()
    if program.os == "linux":
        pc = Program(folder)
        pc.sandbox = ["bwrap", "--dev-bind", "/", "/", "--unshare-net"]
        yield pc
    else:
        wine = Wine(tmp_path / "w", offline=True)
        yield WindowsProgram(folder, wine)
        wine.close()


@pytest.mark.parametrize("year", LISTS)
def test_from_a_bundle_and_then_from_a_fetch(program, offline, tmp_path, year):
    paper = write(tmp_path / "paper", {"main.py": SCRIPT, "requirements.txt": LISTS[year], "数据/一.txt": "x"})
    (tmp_path / "pc.json").write_text(json.dumps({"os": program.os, "gpus": []}))
    bundle, env, models = tmp_path / "bundle", tmp_path / "env", tmp_path / "m"
    hub = ("--model-source", "https://huggingface.co")
    wishes = ["--project", paper, "--model", "all", "--with-code", "--source", "pypi", "--packages", "torch", *hub]
    wishes += ["--app", WINDOWS_BUILD / "portable"] if program.os == "windows" else []
    made = program("bundle", "--machine", tmp_path / "pc.json", *wishes, "--out", bundle)
    assert made.status == 0, made
    shutil.rmtree(paper)

    def loads():
        answer = offline("run", "--prefix", env, "--", "python", "main.py")
        return answer.status == 0 and "(1, 3, 384)" in answer.stderr or answer

    installed = offline("install", "--bundle", bundle, "--prefix", env, "--into", paper, "--yes")
    assert (installed.status, (paper / "数据/一.txt").exists()) == (0, True), installed
    offline.cwd = paper
    assert loads() is True
    assert offline("clean", "--model", MODEL, "--yes").status == 0
    assert loads() is not True

    fetched = program("fetch", MODEL, "--prefix", env, "--model-folder", models, *hub, "--yes")
    assert fetched.status == 0, fetched
    assert loads() is True
