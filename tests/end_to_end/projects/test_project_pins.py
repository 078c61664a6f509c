"""A project's pins, its other packages, and the guard that keeps torch in place."""

import pytest
from support import wheels
from support.environments import make_venv
from support.program import snapshot


def planned_versions(answer):
    return {each["name"]: each["version"] for each in answer["packages"]}


def test_python_is_chosen_so_that_a_pin_of_a_dependency_has_a_wheel(gpu_pc, server):
    server.publish("/simple", *wheels.wheel("course", "1.0.3", {}, ["solver (==1.10.1)", "numpy (==1.26.4)"]))
    for version, python in (("1.10.1", "cp39"), ("1.10.1", "cp310"), ("1.14.0", "cp312")):
        server.publish("/simple", *wheels.wheel("solver", version, {}, tag=f"{python}-{python}-manylinux2014_x86_64"))
    answer = gpu_pc("plan", "--env", "conda", "--with", "course")
    assert (answer["build"]["python"], planned_versions(answer)["solver"]) == ("3.10", "1.10.1"), answer
    assert answer.note("fitted-to-project")
    assert "solver" in gpu_pc("plan", "--env", "conda", "--with", "course", "--python", "3.12").note("package-refused")
    assert server.sent("/torch-") < 300_000, "at most its tail, for each plan"


@pytest.mark.slow
def test_d2l_on_the_real_index_gets_python_3_11(linux):
    answer = linux("plan", "--source", "pypi", "--with", "d2l==1.0.3")
    assert (answer["build"]["python"], planned_versions(answer)["numpy"]) == ("3.11", "1.23.5"), answer


def test_a_pasted_command_is_read_and_never_run(gpu_pc, tmp_path):
    line = "pip3 install torch==2.5.1 torchaudio tqdm --index-url https://download.pytorch.org/whl/cu121"
    answer = gpu_pc("plan", "--offline", "--paste", line)
    assert (answer["build"]["torchaudio"], answer["requirements"]) == ("2.5.1+cu121", ["numpy", "tqdm"])
    for tail in ("&& touch ran", "; touch ran", "$(touch ran)", "| touch ran"):
        assert gpu_pc("install", "--yes", "--paste", f"pip install torch {tail}").outcome == (2, "bad-package")
    assert not (tmp_path / "ran").exists()


def test_a_pin_that_the_card_cannot_run_gets_the_nearest_and_only_the_users_own_is_refused(linux, tmp_path):
    linux.give_gpu("NVIDIA GeForce RTX 5060|576.88|12 9|12 0|8151|2d0510de")
    (tmp_path / "repo").mkdir()
    (tmp_path / "repo/requirements.txt").write_text("torch==1.12.1\ntorchvision==0.13.1\ntorchtext==0.13.1\n")
    (tmp_path / "repo/load.py").write_text("import torch\n\nmodel = torch.load(path)\n")
    wishes = ["plan", "--offline", "--env", "conda", "--project", tmp_path / "repo"]
    answer = linux(*wishes, "--torch", "1.12.1")
    assert answer.outcome == (3, "no-kernels")
    assert [build["torch"] for build in answer["alternatives"]] == ["2.7.0+cu128", "1.12.1+cpu"]
    moved = linux(*wishes)
    assert (moved.status, moved["build"]["torch"]) == (0, "2.7.0+cu128")
    assert "torch==1.12.1, which does not run on NVIDIA GeForce RTX 5060" in moved.note("torch-moved")
    assert (moved["requirements"], "torchtext ended" in moved.note("companion-unavailable")) == (["numpy"], True)
    assert all(part in moved.note("weights-only-load") for part in ("load.py:3", "weights_only=False"))


@pytest.fixture
def pc(program, server, channel):
    program.give_gpu()
    program.env["PYTHONIOENCODING"] = "utf-8"  # pip prints paths, and Wine's code page has no Chinese
    program.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    server.publish("/simple", *wheels.torch("2.15.0"))
    server.publish("/simple", *wheels.wheel("greedy", "1.0", {}, ["torch>=2.15"]))
    return program


@pytest.mark.slow
def test_the_rest_is_installed_around_torch_and_pip_cannot_swap_it_later(pc, server, new_server, tmp_path):
    own_index = new_server()
    own_index.publish("/simple", *wheels.wheel("private", "1.0", {"private.py": ""}))
    server.publish("/simple", *wheels.wheel("plain", "1.0", {"plain.py": ""}, ["torch", "fromsource"]))
    server.publish("/simple", *wheels.source_package("fromsource"))
    lines = [
        f"--extra-index-url {own_index.url}/simple",
        "plain",
        "absent",
        "greedy",
        "private",
        "numpy<2",
        "triton==3",
    ]
    (tmp_path / "requirements.txt").write_text("\r\n".join(lines), encoding="utf-16")
    env = tmp_path / "张三 & co"
    answer = pc("install", "--prefix", env, "--project", tmp_path / "requirements.txt", "--yes")
    assert (answer.outcome, answer["verification"]["ok"]) == ((1, "packages-failed"), True), answer
    assert [each["requirement"] for each in answer["failed_packages"]] == ["absent", "greedy"]
    assert own_index.url in answer.note("project-index")
    versions = "import plain, private, fromsource, numpy, torch; print(torch.__version__, numpy.__version__)"
    assert pc.python(env, "-c", versions).stdout.strip() == "2.14.1+cu126 1.26.4"

    def pip(*words):
        return pc.run(env / ("Scripts/pip.exe" if pc.os == "windows" else "bin/pip"), *words)

    refusal = pip("install", "greedy", "-i", server.url + "/simple")
    (tmp_path / "error.txt").write_text(refusal.stdout + refusal.stderr)
    assert pc("explain", tmp_path / "error.txt").codes("causes")[0] == "torch-is-held"

    # The guard follows a repair, and can be lifted as explain says.
    wheels.publish_build(server, "cu126", "2.13.0", "0.28.0")
    assert pc("repair", "--prefix", env, "--torch", "2.13.0", "--yes").status == 0
    assert pip("install", "--upgrade", "torch", "-i", server.url + "/simple").returncode == 0
    assert pc.python(env, "-c", versions).stdout.startswith("2.13.0+cu126")
    assert pip("config", "--site", "unset", "install.constraint").returncode == 0
    again = pc.run(*pc.command[-1:], "install", "--prefix", pc.path(env), "--torch", "2.13.0", "--yes")
    assert (again.returncode, "pip will not replace" in again.stdout + again.stderr) == (0, False), again.stderr
    assert pip("install", "greedy", "-i", server.url + "/simple").returncode == 0


@pytest.mark.slow
def test_an_existing_venv_is_installed_into_and_undo_takes_all_of_it_back(gpu_pc, server, tmp_path):
    env = tmp_path / "mine"
    make_venv(env, options=())
    (env / "pip.conf").write_text("[global]\ntimeout = 77\n")
    server.publish("/simple", *wheels.wheel("ipykernel", "7.0", {}))
    before = snapshot(env)
    wishes = ["install", "--prefix", env, "--kernel", "--keep-mirrors", "--yes"]
    answer = gpu_pc(*wishes)
    assert (answer.status, answer["build"]["torch"]) == (0, "2.14.1+cu126"), answer
    assert all(part in (env / "pip.conf").read_text() for part in ("timeout = 77", "keep.txt", server.url))
    assert (tmp_path / ".local/share/jupyter/kernels/torch-setup-mine/kernel.json").exists()
    assert gpu_pc(*wishes)["steps"] == []
    assert gpu_pc("remove", "--prefix", env, "--yes").outcome == (1, "not-ours")
    assert gpu_pc("undo", "--prefix", env, "--yes").status == 0
    assert snapshot(env) == before
    assert not [path for path in (tmp_path / ".local").rglob("*") if path.is_file()]
