"""What a user does with an environment that they have: list, add, upgrade, clone, clean, open and remove."""

import shutil
import signal
from pathlib import Path

import pytest
from support import environments, indexes, wheels
from support.environments import site, versions_in
from support.program import snapshot, wait_for

pytestmark = pytest.mark.slow
TOOL = {
    "tool.py": "import sys\ndef main(): print(sys.prefix)",
    "tool-1.0.dist-info/entry_points.txt": "[console_scripts]\ntool = tool:main\n",
}


def publish(server, name, version="1.0", needs=(), files=None, **options):
    server.publish("/simple", *wheels.wheel(name, version, files or {f"{name}.py": ""}, needs, **options))


@pytest.fixture
def pc(program, server, channel):
    program.give_gpu()
    program.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    return program


def make(pc, name, *options):
    """A conda environment, as on Windows, which has no other Python here."""
    answer = pc("install", "--env", "conda", "--prefix", pc.folder / name, "--yes", *options)
    assert answer.status == 0, answer
    return pc.folder / name


def listed(pc, name):
    return next(each for each in pc("list")["environments"] if each["name"] == name)


def publish_with_libraries(server, release, vision, libraries):
    for name in libraries:
        files = {f"nvidia/{name.split('-')[1]}/lib.so": wheels.noise(300_000, len(name)), "nvidia/__init__.py": ""}
        publish(server, name.replace("-", "_"), files=files)
    wheels.publish_build(server, "cu126", release, vision, needs=libraries)


def test_a_year_with_an_environment(pc, server):
    publish_with_libraries(server, "2.8.0", "0.23.0", ["nvidia-cublas-cu12", "nvidia-cudnn-cu12", "nvidia-nccl-cu12"])
    publish_with_libraries(server, "2.14.1", "0.29.1", ["nvidia-cublas"])
    publish(server, "tool", files=TOOL, needs=['nvidia-nccl-cu12; extra == "cuda"'], extras=["cuda"])
    env = make(pc, "thesis", "--torch", "2.8.0")
    entry = listed(pc, "thesis")
    assert (entry["last_result"]["ok"], entry["last_result"]["devices"]) == (True, ["Stand-in GPU"])
    assert entry["size_bytes"] == sum(
        each.stat().st_size for each in env.rglob("*") if each.is_file() and not each.is_symlink()
    )

    added = pc("add", "tool", "--name", "thesis", "--yes")
    assert (added.status, added["build"]["torch"], "tool" in versions_in(env)) == (0, "2.8.0+cu126", True), added
    before = snapshot(site(env))
    preview = pc("upgrade", "--name", "thesis", "--dry-run")
    assert ("remove-orphans" in preview.codes("steps"), snapshot(site(env))) == (True, before), preview
    upgraded = pc("upgrade", "--name", "thesis", "--yes")
    assert (upgraded.status, upgraded["build"]["torchvision"]) == (0, "0.29.1+cu126"), upgraded
    assert {name for name in versions_in(env) if "nvidia" in name} == {"nvidia_cublas", "nvidia_nccl_cu12"}
    assert [(site(env) / "nvidia" / each).exists() for each in ("cublas/lib.so", "cudnn", "__init__.py")] == [
        True,
        False,
        True,
    ]
    assert pc("upgrade", "--name", "thesis", "--yes")["steps"] == []
    assert (pc("undo", "--name", "thesis", "--yes").status, snapshot(site(env))) == (0, before)
    assert listed(pc, "thesis")["last_result"] is None

    assert pc("upgrade", "--prefix", env, "--yes").status == 0
    everything = snapshot(pc.home / "cache") | snapshot(env)
    preview = pc("clean", "--dry-run")
    assert (preview.codes("steps")[:2], snapshot(pc.home / "cache") | snapshot(env)) == (
        ["delete-undo", "clear-cache"],
        everything,
    )
    assert "delete-undo" not in pc("clean", "--keep-undo", "--dry-run").codes("steps")
    used = disk_use(pc.home / "cache", env)
    cleaned = pc("clean", "--yes")
    assert abs(cleaned["freed_bytes"] - (used - disk_use(pc.home / "cache", env))) < 20_000 < cleaned["freed_bytes"], (
        cleaned
    )
    assert (pc("clean", "--yes")["freed_bytes"], pc("verify", "--name", "thesis").status) == (0, 0)
    assert pc("undo", "--name", "thesis", "--yes").outcome == (1, "nothing-to-undo")

    versions = versions_in(env)
    assert (pc("remove", "--name", "thesis", "--yes").status, env.exists()) == (0, False)
    (kept,) = pc.home.glob("removed/*/requirements.txt")
    assert versions_in(make(pc, "again", "--project", kept)) == versions
    assert listed(pc, "again")["project"] == pc.path(kept)


def disk_use(*folders):
    files = (
        each.lstat() for folder in folders for each in folder.rglob("*") if each.is_file() and not each.is_symlink()
    )
    return sum({each.st_ino: each.st_size for each in files}.values())


def test_a_copy_needs_no_network_and_outlives_its_original(pc, server):
    publish(server, "tool", files=TOOL)
    env = make(pc, "env", "--with", "tool")
    saved = environments.save_files(env, ["notes/mine.txt"]) | environments.save_files(site(env), ["my_helpers.txt"])
    server.files.clear()
    copy = pc.folder / "副本 2"
    answer = pc("clone", "--prefix", env, "--out", copy, "--offline", "--yes")
    assert (answer.status, answer["verification"]["devices"], versions_in(copy)) == (
        0,
        ["Stand-in GPU"],
        versions_in(env),
    ), answer
    assert (site(copy) / "torch/lib/core.dll").samefile(site(env) / "torch/lib/core.dll")
    assert not (site(copy) / "torch/__init__.py").samefile(site(env) / "torch/__init__.py")
    assert pc("clone", "--prefix", env, "--out", copy, "--yes").outcome == (1, "folder-not-empty")
    assert pc("clone", "--prefix", env, "--out", env / "in", "--yes").outcome == (2, "copy-inside-original")

    assert (pc("remove", "--prefix", env, "--yes").status, environments.are_intact(saved)) == (0, True)
    shutil.rmtree(env)
    assert pc("verify", "--prefix", copy).status == 0
    pc.env["PYTHONUTF8"] = "1"
    tool = pc.run(copy / ("Scripts/tool.exe" if pc.os == "windows" else "bin/tool"))
    assert tool.stdout.strip() == pc.path(copy), tool.stderr
    paths = "import ssl, sysconfig; print(sysconfig.get_config_vars(), ssl.get_default_verify_paths())"
    printed = pc.python(copy, "-c", paths)
    assert (printed.returncode, str(env) in printed.stdout) == (0, False), printed
    assert pc("remove", "--prefix", copy, "--yes").status == 0
    assert {each.name for each in copy.rglob("*") if each.is_file() and each.suffix != ".pyc"} == {
        "mine.txt",
        "my_helpers.txt",
    }


def test_a_copy_of_someone_elses_venv_has_its_own_pip(gpu_pc, env):
    before = snapshot(env)
    copy = gpu_pc.folder / "copy"
    assert (gpu_pc("clone", "--prefix", env, "--out", copy, "--yes").status, snapshot(env)) == (0, before)
    assert str(copy) in gpu_pc.run("bash", "-c", '. "$0"/bin/activate && pip --version', copy).stdout
    assert (gpu_pc("undo", "--prefix", copy, "--yes").status, copy.exists()) == (0, False)


def test_a_copy_that_is_stopped_or_killed_can_be_made_again(gpu_pc, env):
    environments.save_files(site(env), [f"many/{number}.py" for number in range(4000)])
    copy = gpu_pc.folder / "copy"
    clone = ["clone", "--prefix", env, "--out", copy, "--yes"]
    for stop in (signal.SIGINT, signal.SIGKILL):
        running = gpu_pc.start(*clone)
        running.wait_until(lambda: any(copy.glob(".torch-setup/*/new/lib/*/site-packages/many")))
        running.signal(stop)
        running.process.wait()
        assert copy.exists() == (stop == signal.SIGKILL)
    assert gpu_pc(*clone).status == 0


def test_on_another_python_only_what_has_no_wheel_changes(linux, server, channel, tmp_path):
    linux.give_gpu()
    linux.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    minor = int(linux.run("python3", "-c", "import sys; print(sys.version_info.minor)").stdout)
    assert minor != 12
    publish(server, "pure")
    publish(server, "compiled", tag=f"cp3{minor}-cp3{minor}-manylinux_2_17_x86_64")
    wheels.folder_package(tmp_path / "mine", "mine")
    (tmp_path / "requirements.txt").write_text("pure\ncompiled\n./mine\nnumpy<2")
    env = linux.install("env", "--project", tmp_path / "requirements.txt")
    publish(server, "pure", "2.0")
    publish(server, "compiled", "2.0", tag="cp312-cp312-manylinux_2_17_x86_64")
    answer = linux("clone", "--prefix", env, "--out", tmp_path / "new", "--python", "3.12", "--yes")
    assert (answer.status, answer["build"]["python"], "compiled==1.0" in answer.note("pins-moved")) == (
        0,
        "3.12",
        True,
    ), answer
    assert versions_in(tmp_path / "new") == versions_in(env) | {"compiled": "2.0"}


def test_adding_never_changes_torch(gpu_pc, env, server):
    wheels.publish_build(server, "cu126", "2.8.0", "0.23.0")
    publish(server, "needs_old", needs=["torch<2.9"])
    publish(server, "one")
    publish(server, "two")
    server.publish("/whl/cu126", *wheels.wheel("torchaudio", "2.11.0+cu126", {"torchaudio.py": "__version__ = '2.11'"}))
    before = versions_in(env)

    def add(*names):
        return gpu_pc("add", *names, "--prefix", env, "--yes")

    assert add("torch==2.8.0").outcome == (3, "torch-is-held")
    assert (add("needs-old").status, versions_in(env)) == (1, before)
    assert (add("one", "two", "torchaudio").status, versions_in(env)) == (
        0,
        before | {"one": "1.0", "two": "1.0", "torchaudio": "2.11.0+cu126"},
    )
    assert add("one")["steps"] == []
    assert (gpu_pc("undo", "--prefix", env, "--yes").status, versions_in(env)) == (0, before)
    assert (add().outcome, gpu_pc("add", "one", "--prefix", env).outcome) == ((2, "wrong-usage"), (2, "needs-yes"))

    (site(env) / "torch/lib/core.dll").unlink()
    assert add("one").outcome == gpu_pc("upgrade", "--prefix", env, "--yes").outcome == (1, "needs-repair")
    environments.make_venv(gpu_pc.folder / "bare", with_pip=False)
    assert gpu_pc("add", "one", "--prefix", gpu_pc.folder / "bare", "--yes").outcome == (1, "no-torch-here")


def test_an_upgrade_stops_where_the_packages_and_the_driver_do(gpu_pc, server):
    for release, vision in (("2.8.0", "0.23.0"), ("2.11.0", "0.26.0")):
        wheels.publish_build(server, "cu126", release, vision)
    indexes.publish_release(server, "2.16.0", "0.29.2", "cu132")
    publish(server, "picky", needs=["torch<2.12"])
    env = gpu_pc.install("env", "--torch", "2.8.0", "--with", "picky")
    upgrade = ["upgrade", "--prefix", env, "--yes"]
    held = gpu_pc(*upgrade)
    assert (held["build"]["torch"], "picky 1.0 (torch<2.12)" in held.note("held-back")) == ("2.11.0+cu126", True), held
    assert (gpu_pc(*upgrade)["steps"], "--torch 2.14.1" in gpu_pc(*upgrade).note("held-back")) == ([], True)

    gpu_pc.python(env, "-m", "pip", "uninstall", "-y", "picky")
    free = gpu_pc(*upgrade)
    assert (free["build"]["torch"], bool(free.note("driver-update-unlocks"))) == ("2.14.1+cu126", True), free
    gpu_pc.give_gpu("NVIDIA GeForce RTX 4060|595.10|13 2|8 9|8188|288210de")
    gpu_pc.env["STAND_IN_TORCH"] = "no-kernel"
    assert (gpu_pc(*upgrade).status, versions_in(env)["torch"]) == (1, "2.14.1+cu126")
    del gpu_pc.env["STAND_IN_TORCH"]
    assert gpu_pc(*upgrade)["build"]["torch"] == "2.16.0+cu132"


def test_an_upgrade_on_a_computer_with_no_gpu_keeps_the_gpu_build(gpu_pc, env, server):
    indexes.publish_release(server, "2.16.0", "0.29.2", "cpu")
    shutil.rmtree(gpu_pc.folder / "driver")
    answer = gpu_pc("upgrade", "--prefix", env, "--yes")
    assert (answer.outcome, versions_in(env)["torch"]) == ((3, "would-lose-gpu"), "2.14.1+cu126"), answer


def test_a_name_must_mean_one_environment(gpu_pc):
    gpu_pc.install("a/work")
    assert gpu_pc("verify", "--name", "work").status == 0
    unknown = gpu_pc("verify", "--name", "wrok")
    assert (unknown.outcome, "work" in unknown["error"]["next"]) == ((1, "no-such-environment"), True)
    gpu_pc.install("b/work")
    assert gpu_pc("remove", "--name", "work", "--yes").outcome == (2, "ambiguous-name")
    assert gpu_pc("verify", "--name", "work", "--prefix", gpu_pc.folder).outcome == (2, "wrong-usage")


def test_cleaning_leaves_the_users_files_and_a_running_download(gpu_pc, server):
    env = gpu_pc.install("env")
    saved = environments.save_files(gpu_pc.home / "cache", ["wheels/mine.whl", "store/notes.txt", "thesis.txt"])
    server.faults.only, server.faults.connection_rate = "/torch-", 20_000
    running = gpu_pc.start("install", "--env", "venv", "--prefix", gpu_pc.folder / "other", "--variant", "cpu", "--yes")
    running.wait_until(lambda: any(gpu_pc.home.glob("cache/wheels/*.part")))
    refused = gpu_pc("clean", "--yes")
    assert (refused.outcome, refused["freed_bytes"]) == ((1, "cache-in-use"), 0)
    running.kill()
    assert (gpu_pc("clean", "--yes").status, environments.are_intact(saved)) == (0, True)
    assert (site(env) / "torch/lib/core.dll").stat().st_nlink == 2


def test_jupyter_starts_in_the_environment_and_in_the_projects_folder(pc, server):
    started = "import os, sys; open('started.txt', 'w').write(sys.prefix)"
    publish(server, "jupyterlab", files={"jupyterlab/__init__.py": "", "jupyterlab/__main__.py": started})
    project = pc.folder / "my project"
    environments.save_files(project, ["notes.txt"])
    env = make(pc, "my env", "--project", project)
    if pc.os == "linux":
        terminal = Path(pc.env["LD_LIBRARY_PATH"]) / "x-terminal-emulator"
        terminal.write_text('#!/bin/sh\nshift\nexec setsid "$@" >/dev/null 2>&1')
        terminal.chmod(0o755)
    assert pc("open", "jupyter", "--name", "my env").outcome == (1, "no-jupyter")
    assert pc("add", "jupyterlab", "--name", "my env", "--yes").status == 0
    assert pc("open", "jupyter", "--name", "my env").status == 0
    wait_for(lambda: (project / "started.txt").exists() and (project / "started.txt").read_text(), 60)
    assert (project / "started.txt").read_text() == pc.path(env)


def test_a_radeons_and_a_nightly_build_are_upgraded_within_their_kind(linux, server):
    sources = wheels.publish_index(server) | {"amd": [indexes.publish_rocm(server, "linux", 0.0002)]}
    linux.use_sources(sources)
    linux.give_pci_devices("1002:7550")
    linux.env["STAND_IN_HIP"] = "gfx1201"
    radeon = linux.install("radeon")
    before = versions_in(radeon)
    indexes.publish_rocm(server, "linux", 0.0002, release="2.16.0", rocm="10.3.0")
    (linux.home / "releases.json").unlink(missing_ok=True)
    answer = linux("upgrade", "--prefix", radeon, "--yes")
    assert (answer.status, answer["build"]["torch"], versions_in(radeon).keys()) == (
        0,
        "2.16.0+rocm10.3.0",
        before.keys(),
    ), answer
    assert [version for version in versions_in(radeon).values() if "10.2" in version] == []

    linux.give_pci_devices()
    linux.give_gpu()
    indexes.publish_nightly(server, indexes.days_ago(2))
    nightly = linux.install("nightly", "--nightly")
    indexes.publish_nightly(server, indexes.days_ago(1))
    (linux.home / "releases.json").unlink()
    answer = linux("upgrade", "--prefix", nightly, "--yes")
    assert answer["build"]["torch"] == f"3.1.0.dev{indexes.days_ago(1):%Y%m%d}+cu126", answer
