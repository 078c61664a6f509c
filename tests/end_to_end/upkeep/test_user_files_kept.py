"""Each way in which a file of the user's could be lost. test_random_sequences.py mixes them at random."""

import json
import re
import shutil
import signal

import pytest
from support import wheels
from support.environments import (
    OWN_FILES,
    are_intact,
    files_in,
    pip,
    save_files,
    site,
    swap_for_cpu_build,
)
from support.program import snapshot
from support.server import Faults

pytestmark = pytest.mark.slow
INSTALL = ("install", "--env", "venv", "--yes")


def kill_while_verifying(pc, *arguments, once=lambda: True):
    def is_computing():
        return once() and any("benchmark" in words for words in pc.processes().values())

    running = pc.start(*arguments)
    running.wait_until(is_computing)
    running.kill()


def torch_versions(env):
    return sorted(info.name[6:-10] for info in site(env).glob("torch-*.dist-info"))


@pytest.mark.parametrize("command", ["remove", "undo"])
def test_taking_an_install_away_leaves_exactly_the_users_files(gpu_pc, tmp_path, command):
    env = tmp_path / "env"
    assert gpu_pc(*INSTALL, "--prefix", env).status == 0
    saved = save_files(env) | save_files(site(env), ["torch/notes.txt", "mine.py", "numpy/__init__.py"])
    # Behind a link, even a file that a record lists is someone else's.
    (site(env) / "torchvision").rename(tmp_path / "checkout")
    (site(env) / "torchvision").symlink_to(tmp_path / "checkout")
    checkout = snapshot(tmp_path / "checkout")
    answer = gpu_pc(command, "--prefix", env, "--yes")
    assert (answer.status, answer.codes("notes")) == (0, ["package-list-kept", "files-kept"]), answer
    assert files_in(env) == saved
    assert snapshot(tmp_path / "checkout") == checkout


def test_cancel_leaves_what_was_saved_meanwhile(gpu_pc, server, tmp_path):
    server.faults = Faults(only="/torch-", after=200_000, then="stall")
    running = gpu_pc.start(*INSTALL, "--prefix", tmp_path / "env")
    running.wait_until(lambda: "that it needs" in running.err.read_text())
    saved = save_files(tmp_path / "env")
    running.signal(signal.SIGINT)
    assert running.answer().status == 130
    assert files_in(tmp_path / "env") == saved


@pytest.mark.parametrize("as_in_0_1_0", [False, True])
def test_an_environment_that_works_is_never_cleared(gpu_pc, server, as_in_0_1_0):
    env = gpu_pc.home / "envs/pytorch"
    kill_while_verifying(gpu_pc, *INSTALL)
    if as_in_0_1_0:
        record = env / ".torch-setup/environment.json"
        record.write_text(json.dumps(json.loads(record.read_text()) | {"complete": False}))
    server.publish("/simple", *wheels.wheel("mine", "1.0", {"mine.py": ""}))
    pip(env, server, "mine")
    saved = save_files(env, ["scripts/train.py"])
    assert gpu_pc("plan", "--env", "venv")["prefix"] == f"{env}-2"
    answer = gpu_pc(*INSTALL, "--prefix", env)
    assert (answer.status, answer.codes("steps")) == (0, ["verify", "register"]), answer
    assert are_intact(saved)
    assert gpu_pc("undo", "--prefix", env, "--yes").outcome == (1, "changed-since")
    assert gpu_pc.python(env, "-c", "import torch, mine").returncode == 0


def test_a_half_made_environment_is_cleared_in_a_step_that_is_shown(gpu_pc, server, tmp_path):
    server.faults = Faults(only="/torch-", after=200_000, then="stall")
    running = gpu_pc.start(*INSTALL, "--prefix", tmp_path / "env")
    running.wait_until(lambda: "that it needs" in running.err.read_text())
    running.kill()
    server.faults = Faults()
    saved = save_files(tmp_path / "env", [name for name in OWN_FILES if name != ".gitignore"])
    answer = gpu_pc(*INSTALL, "--prefix", tmp_path / "env")
    assert (answer.status, answer.codes("steps")[0]) == (0, "clear-half-made"), answer
    assert are_intact(saved)


@pytest.mark.parametrize("absent", ["filelock", "numpy"])
def test_a_killed_install_whose_torch_imports_but_lacks_a_package_is_half_made(gpu_pc, tmp_path, absent):
    env = tmp_path / "env"
    assert gpu_pc(*INSTALL, "--prefix", env).status == 0
    assert gpu_pc.python(env, "-m", "pip", "uninstall", "--yes", absent).returncode == 0
    record = env / ".torch-setup/environment.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"complete": False}))
    answer = gpu_pc(*INSTALL, "--prefix", env)
    assert (answer.status, answer.codes("steps")[0]) == (0, "clear-half-made"), answer
    assert gpu_pc.python(env, "-c", f"import {absent}").returncode == 0


def test_undo_leaves_later_packages_files_and_settings(gpu_pc, env, server):
    data = "{}-1.0.data/data/share/{}"
    server.publish("/simple", *wheels.wheel("first", "1.0", {"ns/first.py": "", data.format("first", "a"): ""}))
    server.publish("/simple", *wheels.wheel("later", "1.0", {"ns/later.py": "", data.format("later", "b"): ""}))
    swap_for_cpu_build(env, server)
    assert gpu_pc("install", "--prefix", env, "--with", "first", "--yes").status == 0
    pip(env, server, "later")
    assert gpu_pc.python(env, "-m", "pip", "config", "--site", "set", "global.timeout", "99").returncode == 0
    saved = save_files(env, ["share/notes.txt"]) | save_files(site(env), ["torch/notes.txt"])
    assert gpu_pc("undo", "--prefix", env, "--yes").status == 0
    assert (torch_versions(env), (env / "share/a").exists(), (env / "share/b").exists()) == (
        ["2.14.1+cpu"],
        False,
        True,
    )
    assert are_intact(saved)
    assert "99" in (env / "pip.conf").read_text()
    assert gpu_pc.python(env, "-c", "import ns.later, torch").returncode == 0
    pip(env, server, "first")  # pip still works with the settings that stayed


def test_undo_without_the_old_files_keeps_the_present_torch(gpu_pc, env, server):
    swap_for_cpu_build(env, server)
    assert gpu_pc("repair", "--prefix", env, "--yes").status == 0
    shutil.rmtree(env / ".torch-setup/undo/old")
    before = snapshot(env)
    assert gpu_pc("undo", "--prefix", env, "--yes").outcome == (1, "changed-since")
    assert snapshot(env) == before


def test_a_plan_that_was_overtaken_during_its_download_changes_nothing(gpu_pc, env, server):
    wheels.publish_build(server, "cu126", "2.14.0", "0.29.0")
    swap_for_cpu_build(env, server)
    server.faults = Faults(only="cu126/torch-2.14.1", crawling_offsets=range(200_000, 900_000))
    server.traffic.sent.clear()
    running = gpu_pc.start("repair", "--prefix", env, "--yes")
    running.wait_until(lambda: server.sent("cu126/torch-") > 100_000)
    running.signal(signal.SIGSTOP)
    pip(env, server, "torch==2.14.0+cu126", "torchvision==0.29.0+cu126", how=())
    before = snapshot(env)
    server.faults.crawling_offsets = range(0)
    running.signal(signal.SIGCONT)
    assert running.answer().outcome == (1, "environment-changed")
    assert snapshot(env) == before


def test_a_cut_off_repair_is_not_rolled_back_over_the_users_own_torch(gpu_pc, env, server):
    wheels.publish_build(server, "cu126", "2.14.0", "0.29.0")
    swap_for_cpu_build(env, server)
    kill_while_verifying(gpu_pc, "repair", "--prefix", env, "--yes", once=(env / ".torch-setup/open/old").exists)
    (env / "pip.conf").unlink()
    pip(env, server, "torch==2.14.0+cu126", "torchvision==0.29.0+cu126", how=())
    assert gpu_pc("undo", "--prefix", env, "--yes").outcome == (1, "changed-since")
    assert torch_versions(env) == ["2.14.0+cu126"]
    assert gpu_pc("verify", "--prefix", env).status == 0


def test_an_install_by_name_first_rolls_back_a_cut_off_repair(gpu_pc, server):
    env = gpu_pc.home / "envs/mine"
    assert gpu_pc(*INSTALL, "--name", "mine").status == 0
    server.publish("/simple", *wheels.wheel("plain", "1.0", {"plain.py": ""}))
    change = ("repair", "--prefix", env, "--variant", "cpu", "--yes")
    kill_while_verifying(gpu_pc, *change, once=(env / ".torch-setup/open/old").exists)
    answer = gpu_pc(*INSTALL, "--name", "mine", "--with", "plain")
    assert (answer.status, answer["build"]["torch"]) == (0, "2.14.1+cu126"), answer
    assert answer.note("repair-rolled-back")
    assert gpu_pc("undo", "--prefix", env, "--yes").status == 0
    assert gpu_pc("verify", "--prefix", env).status == 0


def test_clearing_the_cache_leaves_what_was_there_before(gpu_pc, tmp_path):
    saved = save_files(gpu_pc.home / "cache", ["wheels/mine.whl", "conda/a", "tmp/b", "installers/c", "mamba/d"])
    answer = gpu_pc(*INSTALL, "--prefix", tmp_path / "env", "--clear-cache")
    assert (answer.status, bool(answer.note("files-kept"))) == (0, True), answer
    assert files_in(gpu_pc.home / "cache") == saved


def test_pips_settings_keep_their_comments_and_permissions(gpu_pc, env, server):
    settings = env / "pip.conf"
    saved = "# For the lab's proxy\n[global]\ntimeout = 60\n"
    settings.write_text(saved)
    settings.chmod(0o600)
    assert gpu_pc("mirrors", "keep", "--prefix", env)["kept"]
    assert server.url in gpu_pc.python(env, "-m", "pip", "config", "--site", "get", "global.index-url").stdout
    assert gpu_pc("mirrors", "reset", "--prefix", env).status == 0
    assert settings.read_text() == saved
    swap_for_cpu_build(env, server)
    assert gpu_pc("repair", "--prefix", env, "--yes").status == 0
    assert (settings.read_text().startswith(saved), "keep.txt" in settings.read_text()) == (True, True)
    assert settings.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("user", "password"), [("sam", "SECRET"), ("sam@lab.example", "SEC@RET SEC/RET#SEC")])
def test_a_password_is_written_nowhere_but_pips_own_settings(gpu_pc, server, tmp_path, user, password):
    index = server.url.replace("://", f"://{user}:{password}@") + "/simple"
    options = ("--pypi-index", index, "--keep-mirrors", "--report", tmp_path / "lab")
    assert gpu_pc("plan", "--env", "venv", *options[:3]).status == 0
    answer = gpu_pc(*INSTALL, "--prefix", tmp_path / "env", *options)
    assert answer.status == 0, answer
    assert (tmp_path / "env/pip.conf").stat().st_mode & 0o077 == 0
    gpu_pc.env["http_proxy"] = f"http://{user}:{password}@127.0.0.1:1"
    gpu_pc.env["no_proxy"] = gpu_pc.env["NO_PROXY"] = ""
    assert gpu_pc(*INSTALL, "--prefix", tmp_path / "second", *options).status == 1
    written = [*tmp_path.glob("*.out"), *tmp_path.glob("*.err"), *tmp_path.glob("env/.torch-setup/*")]
    written += [*files_in(tmp_path / "lab"), *files_in(gpu_pc.home)]
    leaks = [path for path in written if path.suffix != ".whl" and re.search(rb"RET\b", path.read_bytes())]
    assert (leaks, len(written) > 10) == ([], True)


def test_a_bundle_names_no_token(linux, server, tmp_path, channel):
    linux.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    name, content = wheels.wheel("private", "1.0", {"private.py": ""})
    server.files[f"/{name}"] = content
    (tmp_path / "pc.json").write_text('{"os": "linux", "gpus": []}')
    private = f"private@{server.url.replace('://', '://sam:SECRET@')}/{name}"
    made = linux("bundle", "--machine", tmp_path / "pc.json", "--with", private, "--out", tmp_path / "bundle")
    assert made.status == 0, made
    manifest = (tmp_path / "bundle/bundle.json").read_text()
    assert (name in manifest, "SECRET" in manifest + json.dumps(made) + made.stderr) == (True, False)


def test_a_stale_or_wrong_gpu_never_passes_on_the_cpu(gpu_pc, env):
    assert gpu_pc("verify", "--prefix", env, "--gpu", "7").outcome == (2, "no-such-gpu")
    (env / ".torch-setup").mkdir()
    record = {"format": 1, "made_here": False, "complete": True, "cpu_chosen": False, "gpu": 1}
    (env / ".torch-setup/environment.json").write_text(json.dumps(record))
    answer = gpu_pc("verify", "--prefix", env)
    assert (answer.status, answer["devices"], "chosen-gpu" in answer.codes("checks")) == (0, ["Stand-in GPU"], True)


@pytest.mark.wine
@pytest.mark.slow
def test_on_windows_a_long_folder_fits_and_repair_undo_and_remove_lose_nothing(windows, wine, server, tmp_path):
    windows.give_gpu()
    windows.use_sources(wheels.publish_index(server) | {"conda": ["conda-forge"]})
    del windows.env["TORCH_SETUP_HOME"]
    envs = r"C:\Users\Administrator\AppData\Local\miniconda3\envs"
    refused = windows("install", "--prefix", envs + "\\" + "long" * 10, "--yes")
    assert (refused.outcome, "TorchSetup" in refused["error"]["next"]) == ((1, "path-too-long"), True), refused
    assert server.sent() < 10

    prefix = ("--prefix", envs + r"\pytorch", "--yes")
    folder = wine.drive_c / "users/Administrator/AppData/Local/miniconda3/envs"
    cached = save_files(folder / ".torch-setup-cache", ["wheels/mine.whl", "conda/a", "tmp/b"])
    answer = windows("install", *prefix, "--clear-cache")
    assert answer.status == 0, answer
    assert files_in(folder / ".torch-setup-cache") == cached
    env = folder / "pytorch"
    assert "2.14.1" in windows.run(env / "Scripts/pip.exe", "list").stdout

    saved = save_files(env, ["Scripts/train.py", "Tools/eval.py", "Library/paper.pdf", "libs/my.py", ".gitignore"])
    saved |= save_files(site(env), ["torch/notes.txt"])
    data = save_files(tmp_path / "data", ["x.csv"])
    (env / "Lib/data").symlink_to(tmp_path / "data")
    assert windows("repair", *prefix, "--variant", "cpu").status == 0
    saved |= save_files(site(env), ["torch/lib/later.txt"])
    assert windows("undo", *prefix).status == 0
    assert (torch_versions(env), are_intact(saved)) == (["2.14.1+cu126"], True)
    assert windows("remove", *prefix).note("files-kept")
    assert (files_in(env), are_intact(data)) == (saved, True)
