"""From the installer to real Windows torch and back, under Wine, as a user named in Chinese."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support.program import ROOT, WINDOWS_BUILD, WINE, WindowsProgram, wait_for
from support.wine import Wine

pytestmark = [pytest.mark.wine, pytest.mark.xdist_group("installer")]
APP = "AppData/Local/Programs/TorchSetup"
MENU = "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Torch Setup"


@pytest.fixture
def pc(tmp_path):
    wine = Wine(tmp_path / "wine", user="张三")
    program = WindowsProgram(tmp_path, wine)
    del program.env["TORCH_SETUP_HOME"]
    program.use_sources({"format": 1, "torch": ["pypi"], "pypi": ["pypi"], "conda": ["conda-forge"]})
    yield program
    wine.close()


def run(pc, *command):
    return subprocess.run([WINE, *command], env=pc.env, stdin=subprocess.DEVNULL, capture_output=True, text=True)


def start(pc, *command):
    return subprocess.Popen([WINE, *command], env=pc.env, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)


def go_through(wine, titles):
    """Presses Enter on each page, as someone who accepts every default."""
    for title, following in zip(titles, [*titles[1:], None], strict=True):
        wait_for(lambda title=title: wine.window(f"^{title} - "), 900)
        if folder := os.environ.get("TORCH_SETUP_SCREENSHOTS"):
            wine.on_screen("sh", "-c", 'sleep 4; import -window root "$0"', Path(folder) / f"wine-{title}.png")
        if title == "Download and install":
            wait_for(lambda title=title: not wine.window(f"^{title} - "), 1200)
            assert wine.window(f"^{following} - "), "the install did not verify"
        else:
            wine.press_until("Return", f"^{title} - ", lambda title=title: not wine.window(f"^{title} - "))


def test_install_compute_check_and_uninstall(pc):
    wine = pc.wine
    (installer,) = WINDOWS_BUILD.glob("TorchSetup-*-x64.exe")
    app, menu = wine.profile / APP, wine.profile / MENU
    assert run(pc, installer, "/S").returncode == 0
    assert {link.stem for link in menu.iterdir()} == {"Torch Setup", "Repair PyTorch", "Uninstall Torch Setup"}

    wizard = start(pc, app / "torch-setup-wizard.exe")
    go_through(
        wine, ["Welcome", "Your GPU", "Driver", "Version", "Location and review", "Download and install", "Done"]
    )
    assert wizard.wait(60) == 0

    env = wine.drive_c / "TorchSetup/pytorch"
    multiply = "import sys, torch; print(sys.platform, (torch.ones(2, 3) @ torch.ones(3, 2)).sum().item())"
    assert list(env.glob("conda-meta/python-3*.json"))
    assert run(pc, env / "python.exe", "-c", multiply).stdout.strip() == "win32 12.0"

    # It finds the environment by itself. Wine cannot follow a shortcut into a Chinese folder, so none is used here.
    start(pc, app / "torch-setup-wizard.exe", "--repair")
    wine.press_until("alt+c", "^Choose an environment - ", lambda: wine.window("^Check - "))
    wine.press_until("alt+f", "^Check - ", lambda: not wine.window("^Check - "))
    wait_for(lambda: not wine.window("Torch Setup"), 30)

    run(pc, app / "uninstall.exe", "/S")
    wait_for(lambda: not menu.exists(), 60)
    assert run(pc, env / "python.exe", "-c", multiply).stdout.strip() == "win32 12.0"
    assert json.loads((env / ".torch-setup/environment.json").read_text())["complete"]


def test_a_double_click_opens_the_wizard_and_uninstalling_takes_only_ours(windows, wine):
    (installer,) = WINDOWS_BUILD.glob("TorchSetup-*-x64.exe")
    start(windows, installer)
    wait_for(lambda: wine.window("^Welcome - "), 120)
    assert installer.stat().st_size < 15_000_000
    start(windows, "start", "/unix", wine.profile / MENU / "Repair PyTorch.lnk")
    wait_for(lambda: wine.window("^Choose an environment - "), 120)
    windows.close()
    wait_for(lambda: not wine.window("Torch Setup$"), 60)
    (wine.profile / APP / "mine.txt").write_text("mine")
    run(windows, wine.profile / APP / "uninstall.exe", "/S")
    wait_for(lambda: not (wine.profile / MENU).exists(), 60)
    assert [file.name for file in (wine.profile / APP).iterdir()] == ["mine.txt"]


def test_the_import_check_notices_a_missing_runtime(tmp_path):
    shutil.copytree(WINDOWS_BUILD / "portable", tmp_path / "app")
    assert subprocess.run([ROOT / "installer/check-imports", tmp_path / "app"]).returncode == 0
    (tmp_path / "app/micromamba/vcruntime140_1.dll").rename(tmp_path / "app/vcruntime140_1.dll")
    check = subprocess.run([ROOT / "installer/check-imports", tmp_path / "app"], capture_output=True, text=True)
    assert check.returncode == 1
    assert "micromamba.exe imports VCRUNTIME140_1.dll" in check.stderr


def test_the_unit_tests_pass_on_windows(windows):
    windows.env["WINEPATH"] = windows.path(WINDOWS_BUILD / "portable")
    del windows.env["TORCH_SETUP_SOURCES"]
    tests = run(windows, WINDOWS_BUILD / "cmake/bin/core-tests.exe", "--gtest_brief=1")
    assert (tests.returncode, "[  PASSED  ]" in tests.stdout) == (0, True), tests.stdout
