"""Real companions from PyPI beside real torch. Nothing here has a GPU, so their GPU code is not run."""

import pytest
from support.deletion import delete_meanwhile
from support.program import Program

pytestmark = [pytest.mark.deep, pytest.mark.xdist_group("companions")]


@pytest.fixture(scope="module")
def pc(tmp_path_factory):
    """One for all, so that they share its cache."""
    folder = tmp_path_factory.mktemp("companions")
    yield Program(folder)
    delete_meanwhile(folder)


def install(pc, name, *packages):
    answer = pc("install", "--prefix", pc.folder / name, "--source", "pypi", "--yes", "--with", *packages)
    assert answer.status == 0, answer
    return answer


def passed(verification):
    tested = (each for each in verification["checks"] if each["id"].startswith("companion-"))
    return {each["id"].removeprefix("companion-") for each in tested if each["status"] == "pass"}


@pytest.mark.parametrize("more", [(), ("xformers",)], ids=["newest", "for-cuda-12"])
def test_those_that_are_still_made(pc, more):
    """PyPI's xformers needs CUDA 12, and takes all the others to the versions for that."""
    packages = {"bitsandbytes", "torchcodec", "onnxruntime-gpu", "torchao", *more}
    answer = install(pc, f"new{len(more)}", *packages, "--packages", "torch,torchaudio")
    assert passed(answer["verification"]) == packages
    sound = "import torch, torchaudio as a; a.save('t.wav', torch.zeros(1, 800), 8000); print(a.load('t.wav')[1])"
    assert pc.python(pc.folder / f"new{len(more)}", "-c", sound).stdout == "8000\n"


def test_those_that_ended_choose_their_torch_and_move_with_it(pc):
    answer = install(pc, "old", "torchtext", "dgl")
    assert (answer["build"]["torch"], passed(answer["verification"])) == ("2.2.1", {"torchtext", "dgl"})
    moved = pc("repair", "--prefix", pc.folder / "old", "--torch", "2.1.2", "--source", "pypi", "--yes")
    assert (moved.status, passed(moved)) == (0, {"torchtext", "dgl"}), moved
    assert pc.python(pc.folder / "old", "-c", "import torchtext; print(torchtext.__version__)").stdout[:6] == "0.16.2"


def test_torch_scatter_is_built_once_against_the_environments_torch(pc):
    first = install(pc, "built", "torch-scatter", "--torch", "2.2.1")
    assert (passed(first["verification"]), "scatter_cpu.cpp" in first.stderr) == ({"torch-scatter"}, True), first
    (wheel,) = pc.home.glob("cache/wheels/torch_scatter-*.whl")
    before = wheel.stat().st_mtime_ns
    assert passed(install(pc, "again", "torch-scatter", "--torch", "2.2.1")["verification"]) == {"torch-scatter"}
    assert wheel.stat().st_mtime_ns == before


@pytest.mark.wine
def test_triton_for_windows(windows):
    assert passed(install(windows, "env", "triton")["verification"]) == {"triton-windows"}
