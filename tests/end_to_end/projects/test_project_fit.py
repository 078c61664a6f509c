"""A project gets the versions that its code and its time call for, and the verdict is about the chosen scripts."""

import datetime
import os
import subprocess
import sys

import pytest
from support import wheels
from support.commands import install, planned
from support.environments import publish, versions_in, write
from support.git_host import git

pytestmark = pytest.mark.slow
LAST_MONTH = str(datetime.date.today() - datetime.timedelta(30))


@pytest.fixture
def repo(tmp_path, server):
    server.missing_status = 404
    return tmp_path / "repo"


def details(verification):
    return " ".join(check["detail"] for check in verification["checks"])


def test_the_date_is_that_of_the_last_commit_of_code(gpu_pc, server, repo):
    for version in ("1.0", "2.0"):
        publish(server, "tqdm", version)
    server.date_files({"tqdm-1.0": "2020-01-01", "tqdm-2.0": "2024-01-01"})
    git(write(repo, {"main.py": "import tqdm\n"}), "init", "--quiet")
    for date in ("2021-03-04", LAST_MONTH):
        git(write(repo, {"README.md": date}), "add", ".")
        git(repo, "commit", "--quiet", "--message", "Change", date=f"{date}T12:00:00")
    assert gpu_pc("plan", "--project", repo)["as_of"] == "2021-03-04"
    assert planned(gpu_pc, repo)["tqdm"] == "1.0"
    assert planned(gpu_pc, repo, "--as-of", "today")["tqdm"] == "2.0"


def test_with_no_dates_on_the_index_the_tables_give_them(gpu_pc, server, repo):
    for version in ("0.3.2", "0.8.0"):
        publish(server, "einops", version)
    write(repo, {"main.py": "import einops\n"})
    os.utime(repo / "main.py", (1_620_000_000, 1_620_000_000))
    assert planned(gpu_pc, repo)["einops"] == planned(gpu_pc, repo, "--installer", "pip")["einops"] == "0.3.2"


def test_an_old_pin_in_a_project_of_today_gets_dependencies_of_its_own_time(gpu_pc, server, repo):
    publish(server, "logger", "1.0", ["client", "tqdm"])
    for name in ("client", "tqdm", "rich"):
        for version in ("1.0", "2.0"):
            publish(server, name, version)
    server.date_files({"logger": "2021-01-01"} | {f"{name}-2": LAST_MONTH for name in ("client", "tqdm", "rich")})
    write(repo, {"requirements.txt": "logger==1.0\ntqdm\nrich\n", "main.py": "import logger\n"})
    chosen = planned(gpu_pc, repo)
    assert (chosen["client"], chosen["tqdm"], chosen["rich"]) == ("1.0", "2.0", "2.0")
    assert planned(gpu_pc, repo, "--as-of", "today")["client"] == "2.0"


def test_a_pin_that_cannot_be_imported_beside_this_torch_moves_no_further_than_it_must(gpu_pc, server, repo):
    for version in ("0.3.2", "0.4.12", "0.9.16", "1.0.30"):
        publish(server, "timm", version)
    write(repo, {"requirements.txt": "timm==0.3.2\n"})
    assert planned(gpu_pc, repo, "--torch", "2.14.1", "--as-of", "today")["timm"] == "0.4.12"


def test_a_torch_that_the_sources_lack_is_replaced_by_the_nearest_and_repair_keeps_it(gpu_pc, server, repo, tmp_path):
    write(repo, {"requirements.txt": "torch==2.13.0\n", "main.py": "import torch\n"})
    answer = install(gpu_pc, repo)
    assert answer.status == 0, answer
    assert "asks for torch==2.13.0" in answer.note("torch-moved")
    wheels.publish_build(server, release="2.13.0", vision="0.28.0")
    for again in (install(gpu_pc, repo), gpu_pc("repair", "--prefix", tmp_path / "env", "--project", repo, "--yes")):
        assert (again.status, again["steps"], bool(again.note("torch-kept"))) == (0, [], True), again


def test_the_environment_remembers_the_scripts_and_the_verdict_is_about_them(gpu_pc, server, repo, tmp_path):
    publish(server, "einops")
    files = {"README.md": "`python train.py`", "train.py": "import torch\n", "fit.py": "import einops\n"}
    write(repo, files | {"tools/convert.py": "import tensorflow\n"})
    answer = install(gpu_pc, repo, "--entry", "fit.py")
    assert (answer.status, answer["verification"]["project_ready"]) == (0, True), answer
    assert "tensorflow (tools/convert.py:1)" in details(answer["verification"])
    verify = ("verify", "--prefix", tmp_path / "env", "--project", repo)
    write(repo, {"fit.py": "import einops, numpy\nassert einops.__version__ == '0.4.1'\nnumpy.float\n"})
    checked = gpu_pc(*verify)
    assert (checked.status, checked.codes("causes")) == (1, ["numpy-alias-removed", "version-asserted"]), checked
    assert gpu_pc(*verify, "--entry", "train.py")["project_ready"] is True
    assert gpu_pc(*verify, "--entry", "tools/convert.py")["project_ready"] is False


def test_the_date_of_a_project_never_takes_back_a_package_that_is_installed(gpu_pc, server, repo, tmp_path):
    for version in ("1.0", "2.0"):
        publish(server, "tqdm", version)
        publish(server, "rich", version)
    server.date_files({"tqdm-2.0": "2024-01-01", "rich-2.0": "2024-01-01"})
    env = gpu_pc.install("env", "--with", "tqdm")
    os.utime(write(repo, {"main.py": "import tqdm, rich\n"}) / "main.py", (1_620_000_000, 1_620_000_000))
    assert gpu_pc("repair", "--prefix", env, "--project", repo, "--yes").status == 0
    assert (versions_in(env)["tqdm"], versions_in(env)["rich"]) == ("2.0", "1.0")


def test_the_published_wheel_is_offered_for_a_package_that_does_not_build_from_git(gpu_pc, server, repo, tmp_path):
    publish(server, "masks", "2.0")
    wheels.folder_package(tmp_path / "masks", "masks", build="raise SystemExit('_mask.c: No such file')")
    for words in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message", "First"]):
        git(tmp_path / "masks", *words)
    write(repo, {"requirements.txt": f"masks @ git+file://{tmp_path}/masks\n", "main.py": "import masks\n"})
    answer = install(gpu_pc, repo)
    assert (answer.status, "--published masks" in answer["error"]["next"]) == (1, True), answer
    assert "masks" not in versions_in(tmp_path / "env")
    assert install(gpu_pc, repo, "--published", "masks").status == 0
    assert gpu_pc("repair", "--prefix", tmp_path / "env", "--project", repo, "--yes")["steps"] == []


def test_a_cython_module_is_not_ready_until_repair_has_built_it(gpu_pc, server, repo, tmp_path):
    env = gpu_pc.install("env", "--base-python", sys.executable)
    subprocess.run(
        [sys.executable, "-m", "pip", "download", "-qd", tmp_path / "tools", "cython", "setuptools"], check=True
    )
    for wheel in (tmp_path / "tools").iterdir():
        server.publish("/simple", wheel.name, wheel)
    setup = (
        "from Cython.Build import cythonize\nfrom setuptools import setup\nsetup(ext_modules=cythonize('kernel.pyx'))"
    )
    files = {"fast/kernel.pyx": "def twice(int n): return 2 * n\n", "fast/setup.py": setup, "fast/__init__.py": ""}
    write(repo, files | {"train.py": "from fast.kernel import twice\nprint(twice(2))\n"})
    assert gpu_pc("verify", "--prefix", env, "--project", repo).outcome == (1, "cython-not-built")
    answer = gpu_pc("repair", "--prefix", env, "--project", repo, "--yes")
    assert (answer.status, answer["project_ready"]) == (0, True), answer
    assert gpu_pc.python(env, repo / "train.py").stdout == "4\n"


def test_what_an_old_torch_needs_is_installed_even_if_it_must_be_built(gpu_pc, server, repo, tmp_path):
    wheels.publish_build(server, needs=["compiler"])
    publish(server, "compiler", requires=["future"])
    server.publish("/simple", *wheels.source_package("future"))
    answer = install(gpu_pc, write(repo, {"requirements.txt": "filelock\n"}))
    assert (answer.status, "future" in versions_in(tmp_path / "env")) == (0, True), answer


def test_a_new_torch_gets_all_that_it_needs_of_its_own_time_and_the_rest_of_its_pythons(gpu_pc, server, repo):
    wheels.publish_build(server, needs=["algebra"])
    publish(server, "algebra", requires=["numbers"])
    for name in ("numbers", "tqdm"):
        for version in ("1.0", "2.0", "3.0"):
            publish(server, name, version)
    server.date_files(
        {"tqdm-2": "2022-01-01", "tqdm-3": "2025-01-01", "numbers-2": "2022-01-01", "numbers-3": "2025-01-01"}
    )
    os.utime(write(repo, {"main.py": "import tqdm\n"}) / "main.py", (1_550_000_000, 1_550_000_000))
    chosen = planned(gpu_pc, repo, "--torch", "2.14.1")
    assert (chosen["numbers"], chosen["tqdm"]) == ("3.0", "2.0")


def test_a_listed_package_that_cannot_be_had_matters_only_if_the_script_imports_it(gpu_pc, repo):
    write(
        repo,
        {"requirements.txt": "gone==0.1\n", "train.py": "import torch\n", "eval.py": "def main(): import gone\nmain()"},
    )
    for script, is_ready in (("train.py", True), ("eval.py", False)):
        answer = install(gpu_pc, repo, "--entry", script, "--prefix", gpu_pc.folder / script[:-3])
        assert (answer.outcome, answer["verification"]["project_ready"]) == ((1, "packages-failed"), is_ready), answer


def test_an_old_source_package_that_todays_tools_refuse_is_built_with_those_of_its_time(gpu_pc, server, repo):
    for version in ("1.0", "2.0"):
        publish(server, "tool", version)
    built, content = wheels.wheel("gym", "0.18", {"gym.py": ""})
    files = {"pyproject.toml": '[build-system]\nrequires = ["tool"]\nbuild-backend = "backend"\nbackend-path = ["."]\n'}
    files |= {"backend.py": "import tool; assert tool.V == '1.0'\n" + wheels.BACKEND.format(built, 0), built: content}
    server.publish("/simple", *wheels.archive("gym", "0.18", files))
    server.date_files({"tool-2": "2025-01-01"})
    answer = install(gpu_pc, write(repo, {"main.py": "import gym\n"}), "--as-of", "2021-06-01", "--torch", "2.14.1")
    assert (answer.status, answer["verification"]["project_ready"]) == (0, True), answer


def test_a_project_whose_extension_does_not_compile_can_still_be_imported(gpu_pc, repo, tmp_path):
    settings = "[build-system]\nrequires = []\nbuild-backend = 'absent'\n[project]\nname = 'nets'\nversion = '1'\n"
    setup = "from setuptools import Extension, setup\nsetup(ext_modules=[Extension('ops', ['ops.c'])])\n"
    answer = install(gpu_pc, write(repo, {"pyproject.toml": settings, "setup.py": setup, "nets/__init__.py": ""}))
    assert (answer.outcome, bool(answer.note("python-part-only"))) == ((1, "packages-failed"), True), answer
    assert gpu_pc.python(tmp_path / "env", "-c", "import nets").returncode == 0


def test_where_the_sources_lack_the_torch_of_its_time_a_project_gets_the_next(gpu_pc, server, repo):
    wheels.publish_build(server, "cu118", "2.1.2", "0.16.2")
    os.utime(write(repo, {"main.py": "import torch\n"}) / "main.py", (1_550_000_000, 1_550_000_000))
    assert planned(gpu_pc, repo)["torch"] == "2.1.2+cu118"
