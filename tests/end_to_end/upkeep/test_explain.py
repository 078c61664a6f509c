"""What a look at the environment adds to an error's text, and the Pythons that applications keep for themselves."""

import shutil

import pytest
from support import environments, wheels
from support.environments import site
from support.program import snapshot

pytestmark = pytest.mark.slow
NO_GPU = "RuntimeError: Torch is not able to use GPU; add --skip-torch-cuda-test to COMMANDLINE_ARGS variable"


def explain(pc, text, *options):
    (pc.folder / "error.txt").write_text(text)
    return pc("explain", pc.folder / "error.txt", *options)


def test_no_gpu_is_settled_by_the_web_uis_own_python_and_then_fixed(gpu_pc, server, tmp_path):
    app = tmp_path / "我的 webui"
    environments.make_venv(app / "venv")
    environments.make_venv(app / ".venv")
    environments.uv(app / "venv", "--no-index", *environments.links_on(server), "torch==2.14.1+cpu", "numpy")
    (app / "launch.py").touch()
    text = f'Traceback (most recent call last):\n  File "{app}/launch.py", line 48, in <module>\n{NO_GPU}'
    unchecked = explain(gpu_pc, text)
    assert (unchecked.codes("causes"), unchecked["environments"]) == (["gpu-not-available"], [str(app / "venv")])
    before = snapshot(app)
    checked = explain(gpu_pc, text, "--prefix", app)
    assert (checked.codes("causes"), snapshot(app)) == (["cpu-only-build"], before), checked
    assert gpu_pc(*checked["repair"], "--yes").status == 0
    after = explain(gpu_pc, text, "--prefix", app)
    assert (after.codes("causes"), after["repair"]) == (["error-from-elsewhere"], None)
    assert gpu_pc("undo", "--prefix", app, "--yes").status == 0
    assert gpu_pc("verify", "--prefix", app).outcome == (1, "cpu-only-build")


def test_a_hidden_torch_is_found_beside_the_script_of_the_traceback(gpu_pc, env, tmp_path):
    (tmp_path / "homework").mkdir()
    for name in ("train.py", "torch.py"):
        (tmp_path / "homework" / name).touch()
    text = f"File \"{tmp_path}/homework/train.py\", line 3\nAttributeError: module 'torch' has no attribute 'zeros'"
    answer = explain(gpu_pc, text, "--prefix", env)
    assert answer.codes("causes")[0] == "local-module-shadowing", answer
    assert gpu_pc(*answer["repair"], "--yes").status == 0
    assert (tmp_path / "homework/my_torch.py").exists()


def test_a_bug_in_the_users_code_gets_no_guess_and_a_missing_package_gets_its_repair(gpu_pc, env, server):
    assert explain(gpu_pc, "IndexError: list index out of range", "--prefix", env).outcome == (1, "not-recognised")
    for version in ("80.0", "82.0"):
        server.publish("/simple", *wheels.wheel("setuptools", version, {}))
    shutil.rmtree(next(site(env).glob("setuptools-*"), env / "none"), ignore_errors=True)
    answer = explain(gpu_pc, "ModuleNotFoundError: No module named 'pkg_resources'", "--prefix", env)
    assert gpu_pc(*answer["repair"], "--yes").status == 0
    assert (site(env) / "setuptools-80.0.dist-info").exists()


def test_a_computer_with_no_gpu_is_promised_no_cuda_build(linux):
    (cause,) = explain(linux, "AssertionError: Torch not compiled with CUDA enabled")["causes"]
    assert (cause["code"], "no GPU" in cause["fix"], "CUDA build" in cause["fix"]) == ("cpu-only-build", True, False)
    linux.give_gpu()
    assert "CUDA build" in explain(linux, "AssertionError: Torch not compiled with CUDA enabled")["causes"][0]["fix"]


def test_two_pythons_with_torch_are_not_chosen_between(gpu_pc, tmp_path):
    for name in ("venv", ".venv"):
        environments.make_venv(tmp_path / "app" / name)
    assert gpu_pc("repair", "--prefix", tmp_path / "app", "--yes").outcome == (1, "several-environments")


@pytest.mark.wine
def test_the_embedded_python_of_a_portable_comfyui_is_repaired(windows, server, channel):
    windows.give_gpu()
    windows.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    python = windows.folder / "portable/python_embeded"
    assert windows("install", "--prefix", python, "--variant", "cpu", "--yes").status == 0
    for folder in ("conda-meta", ".torch-setup"):
        shutil.rmtree(python / folder)
    # With this file, Python ignores PYTHONPATH and the script's folder. Its standard library comes first.
    (python / "python._pth").write_text("python312.zip\nLib\nDLLs\n.\nimport site\n")
    app = windows.folder / "portable/ComfyUI"
    app.mkdir()
    (app / "main.py").touch()
    module = windows.path(python / "Lib/site-packages/torch/cuda/__init__.py")
    found = explain(windows, f'File "{module}", line 310\nAssertionError: Torch not compiled with CUDA enabled')
    assert found["environments"] == [windows.path(python)]
    answer = windows("repair", "--prefix", app, "--yes")
    assert (answer.status, answer.codes("found"), answer["devices"]) == (0, ["cpu-only-build"], ["Stand-in GPU"]), (
        answer
    )
