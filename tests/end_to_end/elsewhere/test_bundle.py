"""Bundles made on one system and installed on the other, in a network namespace with no route."""

import csv
import json
import shutil
import subprocess
from pathlib import Path

import pytest
from support import nvidia, wheels
from support.program import WINDOWS_BUILD, Program, WindowsProgram, snapshot
from support.wine import Wine

pytestmark = pytest.mark.slow
APP = ["--app", WINDOWS_BUILD / "portable"]
NO_NETWORK = ["bwrap", "--dev-bind", "/", "/", "--unshare-net"]


def profile(folder, name, os, card=None, driver=None, **more):
    gpus = [{"name": f"NVIDIA GeForce {card}", **more.pop("gpu", {})}] if card else []
    (folder / f"{name}.json").write_text(json.dumps({"os": os, "driver": driver, "gpus": gpus, **more}))
    return ["--machine", folder / f"{name}.json"]


def offer_stand_ins(program, server, channel):
    """With a package whose dependencies differ by system and Python, which pip alone gets wrong for another."""
    needs = [
        'onwindows; sys_platform == "win32"',
        'onlinux; platform_system == "Linux"',
        'old; python_version < "3.12"',
    ]
    server.publish("/simple", *wheels.wheel("course", "1.0", {"course.py": ""}, needs))
    for name in ("onwindows", "onlinux", "old"):
        server.publish("/simple", *wheels.wheel(name, "1.0", {f"{name}.py": ""}))
    program.use_sources(wheels.publish_index(server) | nvidia.sources(server) | {"conda": [channel]})


def wheel_projects(answer):
    return {file["name"].split("-")[0] for file in answer["files"] if file["path"].startswith("wheels/")}


def test_one_folder_serves_several_machines_and_is_checked_before_use(linux, server, tmp_path, channel):
    offer_stand_ins(linux, server, channel)
    machines = [
        *profile(tmp_path, "new", "linux", "RTX 4060", "560.94"),
        *profile(tmp_path, "old", "linux", "GTX 1060", "535.98"),
        *profile(tmp_path, "none", "linux"),
    ]
    bundle = tmp_path / "U盘 & co"
    make = ["bundle", *machines, "--torch", "2.14.1", "--with", "course", "--out", bundle]
    made = linux(*make)
    assert {each["name"]: each["build"]["variant"] for each in made["machines"]} == {
        "new": "cu126",
        "old": "cu126",
        "none": "cpu",
    }
    assert len(list(bundle.rglob("python-3*"))) == len(list(bundle.rglob("filelock-*"))) == 1

    linux.give_gpu()
    online = linux.command
    linux.command = [*NO_NETWORK, "--ro-bind", bundle, bundle, bundle / "linux/torch-setup"]
    linux.env["PATH"] = f"{tmp_path}/driver:/usr/bin"
    install = ["install", "--bundle", bundle, "--report", tmp_path / "results", "--yes"]
    (missing,), (damaged,) = bundle.glob("wheels/filelock*"), bundle.glob("conda/*/python-3*")
    missing.unlink()
    with damaged.open("r+b") as file:
        file.write(b"x")
    refused = linux(*install)
    assert refused.outcome == (1, "bundle-damaged")
    assert all(path.name in refused["error"]["message"] for path in (missing, damaged))
    assert not (linux.home / "envs").exists()

    sent = server.sent()
    assert (
        subprocess.run(
            [*online, *make],
            env=linux.env | {"PATH": str(Path(shutil.which("micromamba")).parent)},
            capture_output=True,
        ).returncode
        == 0
    )
    assert 0 <= server.sent() - sent - missing.stat().st_size < 400_000  # metadata, from the wheels' tails

    answer = linux(*install)
    assert (answer.status, answer["verification"]["devices"]) == (0, ["Stand-in GPU"]), answer
    env = linux.home / "envs/pytorch"
    assert linux.python(env, "-c", "import course, onlinux").returncode == 0
    assert next(env.glob("lib/*/site-packages/torch-*/INSTALLER")).read_text() == "uv"
    before = snapshot(env)
    again = linux(*install)
    assert (again.status, again["steps"], again["prefix"], snapshot(env)) == (0, [], str(env), before), again
    (env / "lib/python3.12/site-packages/torch/lib/core.dll").unlink()
    assert linux(*install).status == 0

    linux.give_gpu("NVIDIA GeForce RTX 5060|576.88|12 9|12 0|8151|2d0510de")
    assert linux(*install).outcome == (3, "not-in-bundle")
    assert linux.run("bash", bundle / "install.sh", tmp_path / "other").returncode == 3
    assert linux("report", tmp_path / "results")["results"][0]["code"] == "not-in-bundle"


@pytest.fixture
def offline_pc(tmp_path):
    (tmp_path / "pc").mkdir()
    wine = Wine(tmp_path / "pc/wine", offline=True)
    wine.hide_host_drive()
    program = WindowsProgram(tmp_path / "pc", wine)
    del program.env["TORCH_SETUP_HOME"], program.env["TORCH_SETUP_SOURCES"]
    yield program
    wine.close()


@pytest.mark.wine
def test_linux_makes_a_bundle_that_a_lab_installs_for_every_account(linux, server, offline_pc, tmp_path, channel):
    pc, wine = offline_pc, offline_pc.wine
    offer_stand_ins(linux, server, channel)
    server.replies = {
        "Devid": (200, nvidia.by_device()),
        "pfid=1023": (200, nvidia.BY_PRODUCT),
    } | nvidia.PRODUCT_REPLIES
    server.files |= {nvidia.PATH: b"MZ driver", "/vc_redist.x64.exe": b"MZ runtime"}
    machine = profile(
        tmp_path, "lab", "windows", "RTX 4060", gpu={"pci_id": "10de:28e0"}, system={"vc_runtime": "14.29"}
    )
    bundle = tmp_path / "U盘"
    make = [
        "bundle",
        *machine,
        "--card",
        "rtx4060",
        "--install-driver",
        "--with",
        "course",
        "--python",
        "3.11",
        "--out",
        bundle,
    ]
    assert linux(*make).outcome == (1, "no-windows-program")
    made = linux(*make, *APP)
    assert made.status == 0, made
    assert {"onwindows", "old"} == wheel_projects(made) & {"onwindows", "onlinux", "old"}
    assert {path.name for path in (bundle / "installers").iterdir()} == {nvidia.FILE, "vc_redist.x64.exe"}

    pc.command[-1] = bundle / "windows/torch-setup.exe"
    assert pc("plan")["notes"][-1]["code"] == "source-unreachable"
    pc.give_gpu()
    install = ["install", "--bundle", bundle, "--all-users", "--report", tmp_path / "results", "--yes"]
    answer = pc(*install)
    assert (answer.status, answer["prefix"]) == (0, r"C:\Program Files\TorchSetup\envs\pytorch"), answer
    shared = wine.drive_c / "Program Files/TorchSetup"
    assert (shared / "torch-setup-wizard.exe").exists()
    assert list(shared.glob("envs/pytorch/Lib/site-packages/__pycache__/course.*.pyc"))
    assert len(list(wine.drive_c.glob("ProgramData/Microsoft/Windows/Start Menu/Programs/*Torch*/*.lnk"))) == 3
    assert "python.exe" in pc.run("reg", "query", r"HKLM\Software\Python\TorchSetup\pytorch\InstallPath").stdout
    assert pc(*install)["steps"] == []

    assert pc("report", tmp_path / "results").status == 0
    with (tmp_path / "results/results.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert (row["Result"], row["Driver"], row["Python"]) == ("ok", "NVIDIA 560.94", "Python 3.11")

    pc.launch("cmd", "/c", pc.path(bundle / "Install PyTorch.cmd"))
    wine.go_through(["Welcome", "Without a network", "Your GPU", "Driver", "Version", "Location and review"])
    wine.go_through(["Done"])


def install_with_script(bundle, tmp_path, gpu):
    (tmp_path / "server").mkdir()
    server = Program(tmp_path / "server")
    server.env["PATH"] = "/usr/bin"
    if gpu:
        server.give_gpu()
    for _ in range(2):
        done = server.run(
            *NO_NETWORK, "--ro-bind", bundle, bundle, "bash", bundle / "install.sh", server.folder / "env"
        )
        assert (done.returncode, "computes correctly" in done.stdout) == (0, True), done.stderr
    assert "No broken requirements" in server.python(server.folder / "env", "-m", "pip", "check").stdout
    assert str(bundle.parent) not in server.python(server.folder / "env", "-m", "pip", "freeze").stdout
    assert next(server.folder.glob("env/lib/*/site-packages/torch-*/INSTALLER")).read_text() == "uv"
    return server


@pytest.mark.wine
def test_windows_makes_a_bundle_that_a_linux_server_installs_with_a_script(windows, server, tmp_path, channel):
    offer_stand_ins(windows, server, channel)
    wheels.publish_uv_for_linux(server)
    machine = profile(tmp_path, "server", "linux", "RTX 4060", "560.94")
    made = windows("bundle", *machine, "--with", "course", "--out", tmp_path / "bundle")
    assert made.status == 0, made
    assert {"onlinux"} == wheel_projects(made) & {"onwindows", "onlinux", "old"}
    install_with_script(tmp_path / "bundle", tmp_path, gpu=True)


@pytest.mark.deep
def test_real_torch_from_a_linux_bundle_for_windows(linux, offline_pc, tmp_path):
    made = linux("bundle", *profile(tmp_path, "pc", "windows"), "--source", "pypi", "--out", tmp_path / "bundle", *APP)
    assert made.status == 0, made
    offline_pc.command[-1] = tmp_path / "bundle/windows/torch-setup.exe"
    answer = offline_pc("install", "--bundle", tmp_path / "bundle", "--yes")
    assert answer.status == 0, answer
    assert {"matmul", "backward", "torchvision"} <= {
        c["id"] for c in answer["verification"]["checks"] if c["status"] == "pass"
    }


@pytest.mark.deep
def test_real_torch_from_a_windows_bundle_for_linux(windows, tmp_path):
    made = windows("bundle", *profile(tmp_path, "pc", "linux"), "--source", "pypi", "--out", tmp_path / "bundle")
    assert (made.status, "triton" in wheel_projects(made)) == (0, True), made
    install_with_script(tmp_path / "bundle", tmp_path, gpu=False)
    shutil.rmtree(tmp_path / "bundle")
