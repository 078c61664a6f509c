"""Whole journeys on Windows 11 in code page 936, for a user with a Chinese name, beside a virus scanner."""

import contextlib

import pytest
from support import wheels
from support.deletion import delete_meanwhile
from support.environments import are_intact, files_in, save_files, site
from support.program import WindowsProgram, snapshot
from support.scanner import Scanner
from support.server import Faults
from support.wine import Wine

pytestmark = [pytest.mark.wine, pytest.mark.xdist_group("strict")]


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    folder = tmp_path_factory.mktemp("strict")
    with contextlib.closing(Wine(folder / "wine", user="张三", chinese=True)) as wine, wine.version("win11"):
        wine.hide_host_drive()
        wine.scanner = Scanner(folder, wine)
        yield wine
        wine.scanner.close()
    delete_meanwhile(folder)


@pytest.fixture
def pc(strict, tmp_path, server, channel):
    program = WindowsProgram(tmp_path, strict)
    program.give_gpu()
    program.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    del program.env["TORCH_SETUP_HOME"]
    yield program
    program.close()


def succeeds(answer):
    assert answer.status == 0, answer
    return answer


def test_install_repair_undo_and_remove(pc, strict, server):
    prefix = ("--prefix", r"C:\users\张三\环境", "--yes")
    env = strict.profile / "环境"
    # On loopback the download could be over before the scanner gets to it.
    server.faults = Faults(only="/torch-", after=200_000, then="stall")
    running = pc.start("install", *prefix, "--python", "3.11")
    running.wait_until(lambda: strict.scanner.has_held(".whl.part") and strict.scanner.has_held(".lock"))
    server.faults = Faults()
    answer = succeeds(running.answer())
    assert answer["verification"]["devices"] == ["Stand-in GPU"]
    facts = pc.python(
        env, "-c", "import locale, sys; print(locale.getencoding(), sys.getwindowsversion().build >= 22000)"
    )
    assert facts.stdout.split() == ["cp936", "True"]

    saved = save_files(env, ["论文/train.py"])
    (site(env) / "torch/lib/core.dll").unlink()
    broken = snapshot(env)
    assert "replace-torch" in succeeds(pc("repair", *prefix)).codes("steps")
    succeeds(pc("undo", *prefix))
    assert snapshot(env) == broken
    succeeds(pc("remove", *prefix))
    assert (files_in(env), are_intact(saved)) == (saved, True)

    assert (len(strict.scanner.held()) > 500, strict.scanner.has_held("environment.json")) == (True, True)
    assert not [
        path for path in strict.drive_c.glob("TorchSetup/.torch-setup-cache/*/*") if path.suffix in (".lock", ".part")
    ]


def test_a_bundle_is_made_and_installed(pc, strict):
    bundle = r"C:\users\张三\离线包"
    succeeds(pc("bundle", "--card", "RTX 4060", "--torch", "2.14.1+cu126", "--python", "3.11", "--out", bundle))
    pc.use_sources({"format": 1})
    prefix = ("--prefix", r"C:\TorchSetup\lab", "--yes")
    assert succeeds(pc("install", "--bundle", bundle, *prefix))["verification"]["devices"] == ["Stand-in GPU"]
    succeeds(pc("remove", *prefix))
    assert not (strict.drive_c / "TorchSetup/lab").exists()


def test_the_wizard_and_the_self_test(pc, strict, tmp_path):
    answer = succeeds(pc("selftest", "--language", "en"))
    report = (tmp_path / "torch-setup-selftest.md").read_text()
    assert all(fact in report for fact in ("Windows 11", "code page 936", "renamed once it was let go")), report
    assert "张三" not in report
    assert {each["status"] for each in answer["checks"]} <= {"pass", "skip"}, report
    pc.launch(pc.command[-1].with_name("torch-setup-wizard.exe"), "--language", "en")
    strict.go_through(["Welcome", "Your GPU", "Driver", "Version"])
    strict.photograph("windows-11")
    assert strict.window("^Location and review - ")
