"""All of a project is installed, and the project is then checked."""

import hashlib
import shutil
import signal
import subprocess
import sys

import pytest
from support import wheels
from support.commands import both_installers, in_terminal, install
from support.environments import publish, site, write
from support.program import snapshot

pytestmark = pytest.mark.slow
SEES_TORCH = "import torch; assert torch.__version__ == '2.14.1+cu126'"


@pytest.fixture(scope="module")
def setuptools(tmp_path_factory):
    folder = tmp_path_factory.mktemp("setuptools")
    subprocess.run([sys.executable, "-m", "pip", "download", "-q", "-d", folder, "setuptools==80.9.0"], check=True)
    return next(folder.iterdir())


def statuses(verification):
    return {
        each["id"]: each["status"]
        for each in verification["checks"]
        if each["id"] in ("dependencies", "project-imports")
    }


@both_installers
def test_the_project_its_commands_and_its_local_packages_are_installed_against_our_torch(
    gpu_pc, server, tmp_path, setuptools, installer
):
    server.publish("/simple", setuptools.name, setuptools)
    server.publish("/simple", *wheels.torch("2.15.0"))
    server.publish("/simple", *wheels.source_package("ops", build=SEES_TORCH))
    publish(server, "plugin", requires=["mylib"])
    for name in ("mylib", "hidden", "optional"):
        publish(server, name, "9.0")
    settings = "[build-system]\nrequires = ['setuptools']\nbuild-backend = 'setuptools.build_meta'\n"
    settings += "[project]\nname = 'app'\nversion = '1'\n[project.optional-dependencies]\nmore = ['optional']\n"
    settings += "[project.scripts]\ngreet = 'app:main'\n"
    files = {"pyproject.toml": settings, "requirements.txt": "./libs/mylib\nplugin\nops\n"}
    repo = write(tmp_path / "我的 [repo]", files | {"src/app.py": "import ops, plugin\ndef main(): print('old')\n"})
    wheels.folder_package(repo / "libs/mylib", "mylib", ["hidden"], SEES_TORCH, ["torch"])
    answer = install(gpu_pc, repo, "--extra", "more", "--installer", installer)
    assert answer.status == 0, answer
    assert statuses(answer["verification"]) == {"dependencies": "pass", "project-imports": "pass"}
    (repo / "src/app.py").write_text("import mylib, hidden, optional\ndef main(): print(hasattr(mylib, 'V'))\n")
    assert gpu_pc.run(tmp_path / "env/bin/greet").stdout == "False\n"
    assert server.sent("torch-2.15") < 100
    assert install(gpu_pc, repo, "--extra", "more")["steps"] == []
    assert gpu_pc("remove", "--prefix", tmp_path / "env", "--yes").status == 0
    assert ((repo / "src/app.py").exists(), (tmp_path / "env").exists()) == (True, False)


@both_installers
def test_constraints_hashes_and_indexes_keep_their_meaning(gpu_pc, server, new_server, tmp_path, installer):
    lab = new_server()
    for version in ("1.0", "2.0"):
        publish(server, "bounded", version)
    for name in ("hashed", "tampered", "private", "withdrawn"):
        publish(server, name, "9.0")
    publish(server, "top", requires=["bounded", "withdrawn"])
    publish(lab, "private")
    good = hashlib.sha256(server.files["/simple/hashed-9.0-py3-none-any.whl"]).hexdigest()
    settings = "[project]\nname = 'app'\ndependencies = ['private', 'withdrawn']\n[tool.uv.sources]\n"
    settings += "private = {index = 'lab'}\nwithdrawn = {index = 'lab'}\n"
    settings += f"[[tool.uv.index]]\nname = 'lab'\nurl = '{lab.url}/simple'\nexplicit = true\n"
    lines = f"-c limits.txt\ntop\nbounded\nhashed==9.0 --hash=sha256:{good}\ntampered==9.0 --hash=sha256:{good}\n"
    repo = write(tmp_path / "repo", {"pyproject.toml": settings, "requirements.txt": lines, "limits.txt": "bounded<2"})
    answer = install(gpu_pc, repo, "--installer", installer)
    assert answer.outcome == (1, "packages-failed"), answer
    assert [each["requirement"] for each in answer["failed_packages"]] == ["top", "tampered==9.0", "withdrawn"]
    assert (
        gpu_pc.python(tmp_path / "env", "-c", "import bounded, private, hashed; print(bounded.V, private.V)").stdout
        == "1.0 1.0\n"
    )
    assert not [path for name in ("withdrawn", "tampered") for path in site(tmp_path / "env").glob(f"{name}*")]

    publish(server, "only", "9.0")
    publish(lab, "only")
    other = write(tmp_path / "other", {"requirements.txt": f"--index-url {lab.url}/simple\nonly\n"})
    assert install(gpu_pc, other, "--installer", installer).status == 0
    assert gpu_pc.python(tmp_path / "env", "-c", "import only; print(only.V)").stdout == "1.0\n"


def test_a_package_from_git_may_need_other_versions_than_the_plan_had(gpu_pc, server, tmp_path):
    for version in ("1.0", "2.0"):
        publish(server, "shared", version)
    wheels.folder_package(tmp_path / "clip", "clip", ["shared<2"])
    for words in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m."],
    ):
        subprocess.run(["git", *words], cwd=tmp_path / "clip", check=True, capture_output=True)
    repo = write(tmp_path / "repo", {"requirements.txt": f"shared\nclip @ git+file://{tmp_path}/clip\n"})
    answer = install(gpu_pc, repo)
    assert (answer.status, bool(answer.note("versions-changed"))) == (0, True), answer
    assert gpu_pc.python(tmp_path / "env", "-c", "import clip, shared; print(shared.V)").stdout == "1.0\n"


def test_cancel_during_a_build_keeps_the_working_torch(gpu_pc, server, tmp_path):
    server.publish(
        "/simple", *wheels.source_package("slow", seconds=600, build=f"open({str(tmp_path / 'began')!r}, 'w')")
    )
    running = gpu_pc.start("install", "--env", "venv", "--prefix", tmp_path / "env", "--with", "slow", "--yes")
    running.wait_until((tmp_path / "began").exists)
    running.signal(signal.SIGINT)
    answer = running.answer()
    assert (answer.status, "is kept" in answer["error"]["next"]) == (130, True), answer
    assert gpu_pc("verify", "--prefix", tmp_path / "env").status == 0


def test_a_build_in_an_existing_environment_meets_the_new_torch_and_is_undone_with_it(gpu_pc, server, env):
    wheels.publish_build(server, "cu126", "2.13.0", "0.28.0")
    server.publish("/simple", *wheels.source_package("ops", build=SEES_TORCH.replace("2.14.1", "2.13.0")))
    before = snapshot(env)
    answer = gpu_pc("install", "--prefix", env, "--torch", "2.13.0", "--with", "ops", "--yes")
    assert answer.status == 0, answer
    assert (site(env) / "ops.py").exists()
    assert gpu_pc("undo", "--prefix", env, "--yes").status == 0
    assert snapshot(env) == before


def test_adding_a_package_keeps_the_others_working_or_says_so_first(gpu_pc, server, env):
    for version in ("1.0", "2.0"):
        publish(server, "hub", version)
        publish(server, "data", version, [f"hub=={version}"])
    publish(server, "strict", requires=["hub==2.0"])
    publish(server, "models", requires=["hub<2"])
    assert gpu_pc("install", "--prefix", env, "--with", "data", "--yes").status == 0
    answer = gpu_pc("install", "--prefix", env, "--with", "models", "--yes")
    assert "data 2.0 -> 1.0, hub 2.0 -> 1.0" in answer.note("replaces-installed"), answer
    assert statuses(answer["verification"]) == {"dependencies": "pass"}
    assert "models 1.0 needs hub<2, and would get 2.0" in gpu_pc("plan", "--prefix", env, "--with", "strict").note(
        "breaks-installed"
    )
    assert gpu_pc("install", "--prefix", env, "--with", "strict", "--yes").status == 0
    checked = gpu_pc("verify", "--prefix", env)
    assert (checked.status, statuses(checked)) == (0, {"dependencies": "warn"})


def test_pip_too_keeps_what_the_installed_packages_need(gpu_pc, server, env):
    for version in ("1.0", "2.0"):
        publish(server, "hub", version)
        publish(server, "models", version, [f"hub=={version}"])
    publish(server, "data", requires=["hub<2"])
    assert gpu_pc("install", "--prefix", env, "--with", "data", "--yes").status == 0
    answer = gpu_pc("install", "--prefix", env, "--with", "models", "--installer", "pip", "--yes")
    assert statuses(answer["verification"]) == {"dependencies": "pass"}, answer


def test_verify_tells_declared_from_undeclared_and_repair_mends_both(gpu_pc, server, tmp_path):
    env = gpu_pc.install("env")
    publish(server, "listed", requires=["below"], source="import below\nVALUE = 1\n")
    publish(server, "below", source="WORDS = 'that can be lost'\n")
    publish(server, "pyyaml", module="yaml")
    source = "import yaml\ntry:\n    import wandb\nexcept ImportError:\n    pass\n"
    repo = write(tmp_path / "repo", {"main.py": source, "eval.py": "import mystery\n"})
    verify = ["verify", "--prefix", env, "--project", repo, "--entry", "main.py", "--entry", "eval.py"]
    repair = ["repair", *verify[1:], "--yes"]
    before = snapshot(env)
    answer = gpu_pc(*verify)
    assert (answer.status, statuses(answer)) == (0, {"dependencies": "pass", "project-imports": "warn"}), answer
    assert answer["missing"] == [{"module": "mystery", "package": None}, {"module": "yaml", "package": "pyyaml"}]
    assert snapshot(env) == before

    write(repo, {"requirements.txt": "listed\n", "eval.py": "from listed import VALUE\n"})
    answer = gpu_pc(*verify)
    assert (answer.status, statuses(answer)) == (1, {"dependencies": "fail", "project-imports": "fail"})
    assert gpu_pc("verify", "--prefix", env).status == 0
    assert statuses(gpu_pc(*repair)) == {"dependencies": "pass", "project-imports": "pass"}

    (site(env) / "below.py").write_text("WORDS = '")
    assert gpu_pc(*verify).outcome == (1, "project-imports-fail")
    assert gpu_pc(*repair).status == 0
    for path in site(env).glob("below*"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert gpu_pc(*repair, "--installer", "pip").status == 0
    write(repo, {"eval.py": "from listed import REMOVED\n"})
    answer = gpu_pc(*repair)
    assert (answer.status, "cannot import name 'REMOVED'" in answer["error"]["detail"]) == (1, True)


def test_an_import_that_crashes_or_hangs_fails_the_install_and_hides_no_other(gpu_pc, server, tmp_path):
    publish(server, "crashes", source="import os\nos._exit(9)\n")
    publish(server, "hangs", source="import time\ntime.sleep(600)\n")
    publish(server, "raises", source="raise SystemExit('no')\n")
    repo = write(
        tmp_path / "repo", {"requirements.txt": "crashes\nhangs\nraises\n", "a.py": "import crashes, hangs, raises"}
    )
    gpu_pc.env["TORCH_SETUP_TIMEOUT_SCALE"] = "0.02"
    answer = install(gpu_pc, repo)
    assert answer.outcome == (1, "project-imports-fail"), answer
    assert all(part in answer["error"]["detail"] for part in ("code 9", "stopped responding", "SystemExit: no"))
    assert gpu_pc("verify", "--prefix", tmp_path / "env").status == 0


def test_with_no_code_the_listed_packages_are_imported_and_an_empty_folder_is_not_called_ready(
    gpu_pc, server, env, tmp_path
):
    (tmp_path / "repo").mkdir()
    wishes = ["install", "--prefix", env, "--project", tmp_path / "repo", "--yes"]
    answer = gpu_pc(*wishes)
    assert (statuses(answer["verification"])["project-imports"], bool(answer.note("no-project-file"))) == ("warn", True)
    publish(server, "broken", source="raise ImportError('no DLL')")
    write(tmp_path / "repo", {"requirements.txt": "broken"})
    assert gpu_pc(*wishes).outcome == (1, "project-imports-fail")


def test_model_files_are_trusted_only_on_request_and_in_that_environment(gpu_pc, env, tmp_path):
    repo = write(tmp_path / "repo", {"load.py": "import torch\ntorch.load(path)\n"})
    wishes = ["install", "--prefix", env, "--project", repo, "--yes"]
    show = ["-c", "import os; print(os.environ.get('TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD'))"]
    assert all(part in gpu_pc(*wishes).note("weights-only-load") for part in ("load.py:2", "--trust-model-files"))
    assert gpu_pc.python(env, *show).stdout == "None\n"
    assert "run any code" in gpu_pc(*wishes, "--trust-model-files").note("weights-only-load")
    assert gpu_pc.python(env, *show).stdout == "1\n"


def test_with_no_python_one_is_fetched_first_and_the_project_is_then_solved(gpu_pc, server, channel, tmp_path):
    gpu_pc.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    (tmp_path / "driver/micromamba").symlink_to(shutil.which("micromamba"))
    gpu_pc.env["PATH"] = str(tmp_path / "driver")
    server.missing_status = 404
    wishes = ["--prefix", tmp_path / "env", "--project", write(tmp_path / "repo", {"requirements.txt": "tqdn\n"})]
    planned = gpu_pc("plan", *wishes)
    assert (planned.codes("steps")[0], planned.note("package-refused")) == ("create-helper", "")
    answer = gpu_pc("install", *wishes, "--yes")
    assert (answer.outcome, answer.codes("steps")[0]) == ((1, "packages-failed"), "create-helper"), answer
    assert answer.stderr.index("Did you mean tqdm?") < answer.stderr.index("Check that PyTorch computes...")


def test_with_no_python_the_question_still_comes_after_the_whole_plan(gpu_pc, server, channel, tmp_path):
    gpu_pc.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    (tmp_path / "driver/micromamba").symlink_to(shutil.which("micromamba"))
    gpu_pc.env["PATH"] = str(tmp_path / "driver")
    publish(server, "tqdm", requires=["colorama"])
    publish(server, "colorama")
    wishes = ["--prefix", tmp_path / "env", "--project", write(tmp_path / "repo", {"requirements.txt": "tqdm\n"})]
    status, shown = in_terminal(gpu_pc, ["install", *wishes], [("[y/N]", "n")])
    assert (status, "colorama 1.0" in shown, (tmp_path / "env").exists()) == (130, True, False), shown


@pytest.mark.wine
def test_on_windows_a_local_package_is_built_and_the_imports_are_checked(windows, server, channel, tmp_path):
    windows.give_gpu()
    windows.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    publish(server, "pyyaml", module="yaml")
    server.publish("/simple", *wheels.source_package("ops", build=f"open({windows.path(tmp_path / 'ran')!r}, 'w')"))
    repo = write(tmp_path / "项目", {"requirements.txt": "libs\\mylib\n", "main.py": "import yaml, torch\n"})
    wheels.folder_package(repo / "libs/mylib", "mylib", [], SEES_TORCH, ["torch"])
    answer = windows("install", "--prefix", tmp_path / "env", "--project", repo, "--yes")
    assert answer.status == 0, answer
    assert statuses(answer["verification"]) == {"dependencies": "pass", "project-imports": "pass"}
    assert windows.python(tmp_path / "env", "-c", "import mylib").returncode == 0
    planned = windows("plan", "--prefix", tmp_path / "next", "--with", "ops")
    (ops,) = (each for each in planned["packages"] if each["name"] == "ops")
    assert (ops["version"], ops["from"], ops["needs"]) == ("1.0", "source", [])
    assert not (tmp_path / "ran").exists()


def test_a_project_is_built_beside_an_old_packaging(gpu_pc, server, tmp_path, setuptools):
    old = ["setuptools==70.3.0", "packaging==21.3"]
    subprocess.run([sys.executable, "-m", "pip", "download", "-q", "-d", tmp_path / "old", *old], check=True)
    for wheel in [setuptools, *(tmp_path / "old").iterdir()]:
        server.publish("/simple", wheel.name, wheel)
    publish(server, "wheel", "0.45", module="not_used")
    setup = "from setuptools import setup\nsetup(name='app', py_modules=['app'], install_requires=['packaging==21.3'])"
    answer = install(gpu_pc, write(tmp_path / "repo", {"setup.py": setup, "app.py": ""}))
    assert answer.status == 0, answer
