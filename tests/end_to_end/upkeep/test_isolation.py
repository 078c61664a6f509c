"""One environment cannot change another, and a copy uses nothing of its original."""

import os
import shutil
import stat
import zipfile

import pytest
from support import wheels
from support.environments import site, write

pytestmark = pytest.mark.slow
LIBRARY = wheels.noise(400_000, seed=5)


def library_wheel(name="native"):
    return wheels.wheel(name, "1.0", {f"{name}/__init__.py": "", f"{name}/core.so": LIBRARY})


def test_a_shared_library_is_read_only_and_damage_to_it_is_found_and_mended(gpu_pc, server):
    server.publish("/simple", *library_wheel())
    first, second = (gpu_pc.install(name, "--with", "native") for name in ("first", "second"))
    one, other = (site(env) / "native/core.so" for env in (first, second))
    assert (one.samefile(other), one.stat().st_mode & stat.S_IWUSR) == (True, 0)
    one.chmod(0o644)
    one.write_bytes(wheels.noise(len(LIBRARY), seed=6))
    assert gpu_pc("verify", "--prefix", second).status != 0
    answer = gpu_pc("repair", "--prefix", second, "--yes")
    assert (answer.status, other.read_bytes() == LIBRARY) == (0, True), answer


def test_a_wheel_with_a_stale_record_does_not_reach_another_environment(gpu_pc, server, tmp_path):
    name, content = library_wheel("patched")
    write(tmp_path, {name: content})
    with zipfile.ZipFile(tmp_path / name) as sound, zipfile.ZipFile(tmp_path / "stale.zip", "w") as stale:
        for path in sound.namelist():
            stale.writestr(path, wheels.noise(len(LIBRARY), seed=7) if path.endswith(".so") else sound.read(path))
    server.publish("/simple", name, (tmp_path / "stale.zip").read_bytes())
    server.publish("/simple", *library_wheel())
    gpu_pc.install("first", "--with", "patched")
    assert (site(gpu_pc.install("second", "--with", "native")) / "native/core.so").read_bytes() == LIBRARY


def test_a_copy_runs_its_own_python_and_its_own_editable_packages(gpu_pc, tmp_path):
    env = gpu_pc.install("env")
    write(env, {"bin/tool": f"#!{env}/bin/python\nimport sys\nprint(sys.prefix)\n", "src/mine/mine.py": ""})
    (env / "bin/tool").chmod(0o755)
    write(site(env), {"__editable__.mine-1.0.pth": f"{env}/src/mine\n"})
    copy = tmp_path / "copy"
    assert gpu_pc("clone", "--prefix", env, "--out", copy, "--yes").status == 0
    shutil.rmtree(env)
    assert gpu_pc.run(copy / "bin/tool").stdout == f"{copy}\n"
    assert gpu_pc.python(copy, "-c", "import mine; print(mine.__file__)").stdout == f"{copy}/src/mine/mine.py\n"


def test_a_killed_clone_is_finished_by_the_same_command(gpu_pc, tmp_path):
    copy = tmp_path / "copy"
    command = ["clone", "--prefix", gpu_pc.install("env"), "--out", copy, "--yes"]
    running = gpu_pc.start(*command)
    running.wait_until((copy / "pyvenv.cfg").exists)
    running.kill()
    answer = gpu_pc(*command)
    assert (answer.status, str(copy) in gpu_pc.run(copy / "bin/pip", "--version").stdout) == (0, True), answer


def test_an_environment_that_was_deleted_by_hand_can_be_removed(gpu_pc):
    env = gpu_pc.install("env")
    shutil.rmtree(env)
    answer = gpu_pc("remove", "--prefix", env, "--yes")
    assert (answer.status, answer.codes("steps")) == (0, ["forget-environment"]), answer
    launchers = [path for path in (gpu_pc.folder / ".local").rglob("*") if path.is_file()]
    assert not [path for path in launchers if os.fsencode(env) in path.read_bytes()]


def test_an_export_to_a_full_drive_leaves_the_old_file_in_place(gpu_pc, tmp_path):
    env = gpu_pc.install("env")
    drive = tmp_path / "drive"
    drive.mkdir()
    export = f"{gpu_pc.command[0]} export --prefix {env} --yes --out {drive}/requirements.txt"
    script = f"cd {drive}; echo mine > requirements.txt; cat /dev/zero > filler; {export} >&2; echo $?; cat req*.txt"
    done = gpu_pc.run("bwrap", "--dev-bind", "/", "/", "--size", "16384", "--tmpfs", drive, "sh", "-c", script)
    assert done.stdout == "1\nmine\n", done.stderr


def test_kept_bytecode_serves_the_same_source_and_no_other(gpu_pc, server):
    first = gpu_pc.install("first")
    server.publish("/simple", *wheels.wheel("numpy", "2.2.0", {"numpy/__init__.py": wheels.NUMPY.format("2.2.0")}))
    second = gpu_pc.install("second")
    one, other = (next(site(env).glob("torch/__pycache__/version.*.pyc")).read_bytes() for env in (first, second))
    assert one[16:] == other[16:], "compiled afresh, it would hold the second path"
    code = "import numpy, torch; print(numpy.__version__, torch.device.__code__.co_filename)"
    assert gpu_pc.python(second, "-c", code).stdout == f"2.2.0 {site(second)}/torch/__init__.py\n"
