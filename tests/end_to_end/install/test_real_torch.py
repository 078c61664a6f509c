"""Real Python from conda-forge and real torch from PyPI, on Linux. Each is installed once and shared."""

import shutil
import subprocess

import pytest
from benchmarks.run_projects import load_projects, try_project
from support.deletion import delete_meanwhile
from support.environments import versions_in
from support.program import ROOT, UV, Program, snapshot

pytestmark = pytest.mark.slow
with_newest, with_old = pytest.mark.xdist_group("newest-torch"), pytest.mark.xdist_group("old-torch")


def installed(folder, *wishes):
    program = Program(folder)
    program.answer = program("install", "--prefix", folder / "env", "--source", "pypi", "--yes", *wishes)
    assert program.answer.status == 0, program.answer
    yield program
    delete_meanwhile(folder)


@pytest.fixture(scope="module")
def newest(tmp_path_factory):
    """It is 3 GB on Linux. In CI, test_windows_installer.py installs and verifies the newest torch."""
    yield from installed(tmp_path_factory.mktemp("newest"))


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """The last release whose wheel holds all its libraries, and one that NumPy 2 breaks."""
    yield from installed(tmp_path_factory.mktemp("old"), "--torch", "1.12.1")


def python(program, *arguments):
    return subprocess.run(
        [program.answer["python"], "-B", *arguments], check=True, capture_output=True, text=True
    ).stdout


def pip(program, *arguments):
    python(program, "-m", "pip", *arguments)


@pytest.mark.deep
@with_newest
def test_the_default_install_computes(newest):
    statuses = {check["id"]: check["status"] for check in newest.answer["verification"]["checks"]}
    assert all(statuses[name] == "pass" for name in ("matmul", "backward", "torchvision", "dataloader", "unactivated"))
    assert python(newest, "-c", "import torch; print((torch.ones(2, 3) @ torch.ones(3, 2)).sum().item())") == "12.0\n"
    assert "No broken requirements" in python(newest, "-m", "pip", "check")


@pytest.mark.deep
@with_newest
def test_a_gpu_that_real_torch_cannot_reach_fails_verification(newest):
    newest.give_gpu("NVIDIA GeForce RTX 4060|616.56|13 4|8 9|8188|288210de")
    answer = newest("verify", "--prefix", newest.folder / "env")
    assert answer.outcome == (1, "no-nvidia-driver")
    assert {check["id"] for check in answer["checks"] if check["status"] == "fail"} == {"device"}


def site(program):
    return program.folder / "env/lib/python3.10/site-packages"


def truncate(path):
    # As a new file, because the healthy copy of the environment is a hard link to this one.
    with path.open("rb") as file:
        start = file.read(10_000_000)
    path.unlink()
    path.write_bytes(start)


def shadow_from_personal_folder(program):
    package = program.folder / ".local/lib/python3.10/site-packages/torchvision"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text("raise ImportError('another build')")


BREAKAGES = {
    "deleted library": ("files-damaged", lambda p: (site(p) / "torch/lib/libc10.so").unlink()),
    "truncated library": ("files-damaged", lambda p: truncate(site(p) / "torch/lib/libtorch_cpu.so")),
    "wrong NumPy": ("numpy-abi-mismatch", lambda p: pip(p, "install", "--no-compile", "numpy>=2")),
    "wrong torchvision": ("torchvision-mismatch", lambda p: pip(p, "install", "--no-deps", "torchvision==0.12.0")),
    "torch removed": ("torch-not-installed", lambda p: pip(p, "uninstall", "--yes", "torch")),
    "a script named torch.py": ("local-module-shadowing", lambda p: (p.cwd / "torch.py").write_text("import torch")),
    "personal packages": ("user-site-shadowing", shadow_from_personal_folder),
}

# Each takes a minute or two. CI has the one that stand-in wheels cannot show, since it needs real compiled code.
IN_CI = ("wrong NumPy",)


@with_old
@pytest.mark.parametrize(
    "breakage", [pytest.param(name, marks=() if name in IN_CI else pytest.mark.deep) for name in BREAKAGES]
)
def test_each_breakage_is_found_repaired_and_undone(old, breakage):
    cause, damage = BREAKAGES[breakage]
    env = old.folder / "env"
    healthy = old.folder / "healthy"
    subprocess.run(["cp", "--archive", "--link", env, healthy], check=True)
    try:
        damage(old)
        broken = snapshot(env)
        answer = old("repair", "--prefix", env, "--source", "pypi", "--yes")
        assert (answer.status, answer.codes("found")[:1]) == (0, [cause]), answer
        assert [each.name for each in site(old).glob("torch-*.dist-info")] == ["torch-1.12.1.dist-info"]
        assert old("undo", "--prefix", env, "--yes").status == 0
        assert snapshot(env) == broken
        assert (old.cwd / "torch.py").exists() == (cause == "local-module-shadowing")
    finally:
        shutil.rmtree(env)
        healthy.rename(env)
        shutil.rmtree(old.folder / ".local", ignore_errors=True)
        (old.cwd / "torch.py").unlink(missing_ok=True)


@with_old
def test_a_copy_computes_and_names_only_its_own_folder(old):
    copy = old.folder / "a longer name"
    answer = old("clone", "--prefix", old.folder / "env", "--out", copy, "--offline", "--yes")
    assert answer.status == 0, answer
    paths = old.python(
        copy, "-c", "import ssl, sysconfig; print(ssl.get_default_verify_paths(), sysconfig.get_config_vars())"
    )
    assert (str(copy) in paths.stdout, str(old.folder / "env") in paths.stdout) == (True, False)
    assert old("remove", "--prefix", copy, "--yes").status == 0
    assert not copy.exists()


@pytest.mark.deep
def test_an_upgrade_leaves_no_cuda_12_wheel_and_uv_installs_the_export(linux):
    env, wishes = linux.folder / "env", ["--source", "pypi"]
    assert linux("install", "--prefix", env, "--torch", "2.8.0", "--yes", *wishes).status == 0
    assert [name for name in versions_in(env) if name.endswith("cu12")]
    answer = linux("upgrade", "--prefix", env, "--yes", *wishes)
    assert (answer.status, [name for name in versions_in(env) if name.endswith("cu12")]) == (0, []), answer
    assert linux.python(env, "-m", "pip", "check").returncode == 0
    assert linux("clean", "--yes")["freed_bytes"] > 8e9
    assert linux("verify", "--prefix", env).status == 0
    for name in ("requirements.txt", "pylock.toml"):
        assert linux("export", "--prefix", env, "--out", name, *wishes).status == 0
        theirs, uv = linux.folder / name[:6], [UV, "--cache-dir", linux.folder / "uv"]
        assert linux.run(*uv, "venv", "--python", env / "bin/python", theirs).returncode == 0
        done = linux.run(*uv, "pip", "install", "--python", theirs, "--requirements", name)
        assert (done.returncode, versions_in(theirs)) == (0, versions_in(env)), done.stderr


@with_old
def test_the_checks_for_radeons_pass_on_a_real_torch(old):
    printed = python(old, ROOT / "resources/python/probe.py", "cpu", "batch_norm", "lstm")
    assert (printed.count('"facts"'), '"error"' in printed) == (2, False), printed


@with_old
def test_real_torch_refuses_what_the_stand_in_does(old):
    assert python(old, ROOT / "tests/support/refusals.py") == "[]\n"


@with_old
def test_the_example_trains(old):
    assert old("open", "example", "--prefix", old.folder / "env")["output"].endswith("accuracy 100%")


@with_old
@pytest.mark.parametrize("name", ["keyword-spotting", "vit-finetune", "entity-tagger"])
def test_a_project_of_the_benchmark_runs(old, name):
    """These pin the torch that the cache has by now."""
    result = try_project(load_projects()[name], old)
    assert (result.status, result.ran) == (0, True), result


@pytest.mark.deep
@with_newest
def test_repair_adds_a_real_toolkit_that_builds_an_extension_and_undo_removes_it(newest):
    env = newest.folder / "env"
    (torch,) = env.glob("lib/python3.??/site-packages/torch")
    before = {path for path in env.rglob("*") if path.suffix != ".pyc" and path.name != "__pycache__"}
    library = (torch / "lib/libtorch_cpu.so").stat()
    answer = newest("repair", "--prefix", env, "--toolkit", "--cudnn", "--source", "pypi", "--variant", "cpu", "--yes")
    assert answer.status == 0, answer
    assert [(check["id"], check["status"]) for check in answer["checks"][-3:-1]] == [
        ("nvcc", "pass"),
        ("extension", "pass"),
    ]
    assert (env / "include/cudnn.h").exists()
    assert (torch / "lib/libtorch_cpu.so").stat().st_ino == library.st_ino
    show = 'echo "${CUDA_HOME-unset}"'
    switch = (
        f'{show}; . "$0"/.torch-setup/activate.sh; {show}; . "$0"/etc/conda/deactivate.d/torch-setup-cuda.sh; {show}'
    )
    newest.env.pop("CUDA_HOME", None)
    assert newest.run("bash", "-c", switch, env).stdout.split() == ["unset", str(env), "unset"]
    assert newest("undo", "--prefix", env, "--yes").status == 0
    assert {path for path in env.rglob("*") if path.suffix != ".pyc" and path.name != "__pycache__"} == before


@pytest.mark.deep
def test_conda_installs_real_torch_from_conda_forge_with_a_working_kernel(linux):
    answer = linux("install", "--via", "conda", "--source", "pypi", "--kernel", "--with", "jupyter-client", "--yes")
    assert answer.status == 0, answer
    env = linux.home / "envs/pytorch"
    assert list(env.glob(f"conda-meta/pytorch-{answer['build']['torch']}-cpu*"))
    (linux.folder / "cell.py").write_text("import torch; print(torch.ones(3).sum().item())")
    assert "3.0" in linux.run(env / "bin/jupyter-run", "--kernel=torch-setup-pytorch", "cell.py").stdout


@with_old
def test_run_mends_a_script_with_real_libraries_and_one_undo_takes_it_back(old):
    env = old.folder / "env"
    before = versions_in(env)
    script = "import torch, einops, numpy as np\nprint(einops.reduce(torch.ones(2, 3), 'a b ->', 'sum') * np.float(2))"
    (old.cwd / "paper.py").write_text(script)
    answer = old("run", "--prefix", env, "--source", "pypi", "--yes", "--", "python", "paper.py")
    assert (answer.status, "tensor(12.)" in answer.stderr, len(answer["attempts"])) == (0, True, 3), answer
    assert old("undo", "--prefix", env, "--yes").status == 0
    assert versions_in(env) == before


@with_old
def test_real_transformers_loads_a_fetched_model_with_no_network(old):
    env, model = old.folder / "env", "sentence-transformers/all-MiniLM-L6-v2"
    assert old("add", "transformers==4.30.2", "--prefix", env, "--source", "pypi", "--yes").status == 0
    fetched = old("fetch", model, "--prefix", env, "--model-source", "https://huggingface.co", "--yes")
    assert fetched.status == 0, fetched
    script = f"import transformers; print(transformers.AutoModel.from_pretrained('{model}').config.hidden_size)"
    done = old.run("bwrap", "--dev-bind", "/", "/", "--unshare-net", env / "bin/python", "-c", script)
    assert done.stdout == "384\n", done.stderr
    assert [old("undo", "--prefix", env, "--yes").status for _ in range(2)] == [0, 0]
