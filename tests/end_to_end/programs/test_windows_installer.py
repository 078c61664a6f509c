"""From the installer to real Windows torch and back, under Wine, as a user named in Chinese."""

import json
import os
import re
import shutil
import subprocess
import zipfile

import pytest
from support.program import ROOT, WINDOWS_BUILD, WindowsProgram, snapshot, wait_for
from support.signing import Authority
from support.wine import Wine

pytestmark = pytest.mark.wine
APP = "AppData/Local/Programs/TorchSetup"
MENU = "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Torch Setup"


@pytest.fixture
def pc(tmp_path):
    wine = Wine(tmp_path / "wine", user="张三")
    wine.hide_host_drive()
    program = WindowsProgram(tmp_path, wine)
    del program.env["TORCH_SETUP_HOME"]
    program.use_sources({"format": 1, "torch": ["pypi"], "pypi": ["pypi"], "conda": ["conda-forge"]})
    yield program
    wine.close()


@pytest.mark.xdist_group("real-windows-torch")
def test_install_compute_check_and_uninstall(pc):
    wine = pc.wine
    (installer,) = WINDOWS_BUILD.glob("TorchSetup-*-x64.exe")
    app, menu = wine.profile / APP, wine.profile / MENU
    assert pc.run(installer, "/S").returncode == 0
    assert {link.stem for link in menu.iterdir()} == {"Torch Setup", "Repair PyTorch", "Uninstall Torch Setup"}

    wizard = pc.launch(app / "torch-setup-wizard.exe")
    wine.go_through(["Welcome", "Confirm the set-up", "Download and install", "Done"])
    assert wizard.wait(60) == 0

    env = wine.drive_c / "TorchSetup/pytorch"
    assert list(env.glob("conda-meta/python-3*.json"))

    # It finds the environment by itself. Wine cannot follow a shortcut into a Chinese folder, so none is used here.
    pc.launch(app / "torch-setup-wizard.exe", "--repair")
    wine.press_until("alt+c", "^Choose an environment - ", lambda: wine.window("^Check - "))
    wine.press_until("alt+f", "^Check - ", lambda: not wine.window("^Check - "))
    wine.wait_for_no_window()

    # This torch's own error names no file. No source has the Visual C++ runtime, and none is needed.
    library = env / "Lib/site-packages/torch/lib/c10.dll"
    library.rename(library.with_suffix(".away"))
    repaired = pc("repair", "--prefix", "C:\\TorchSetup\\pytorch", "--yes")
    assert (repaired.status, repaired.codes("steps")) == (0, ["download", "replace-torch", "verify"]), repaired
    assert repaired.codes("found") == ["files-damaged", "library-not-loaded"]
    assert "'c10.dll', which" in repaired["found"][1]["evidence"]

    pc.run(app / "uninstall.exe", "/S")
    wait_for(lambda: not menu.exists(), 60)
    multiply = "import sys, torch; print(sys.platform, (torch.ones(2, 3) @ torch.ones(3, 2)).sum().item())"
    assert pc.run(env / "python.exe", "-c", multiply).stdout.strip() == "win32 12.0"
    assert json.loads((env / ".torch-setup/environment.json").read_text())["complete"]


def test_a_double_click_opens_the_wizard_and_uninstalling_takes_only_ours(windows, wine):
    (installer,) = WINDOWS_BUILD.glob("TorchSetup-*-x64.exe")
    windows.launch(installer)
    wine.wait_for_window("^Welcome - ")
    assert installer.stat().st_size < 35_000_000
    windows.launch("start", "/unix", wine.profile / MENU / "Repair PyTorch.lnk")
    wine.wait_for_window("^Choose an environment - ")
    windows.close()
    wine.wait_for_no_window()
    (wine.profile / APP / "mine.txt").write_text("mine")
    windows.run(wine.profile / APP / "uninstall.exe", "/S")
    wait_for(lambda: not (wine.profile / MENU).exists(), 60)
    assert [file.name for file in (wine.profile / APP).iterdir()] == ["mine.txt"]


def older_installer(folder):
    """Of a version that had a file which this one lacks."""
    (folder / "portable").mkdir(parents=True)
    for name in ("torch-setup-wizard.exe", "retired.dll"):
        (folder / "portable" / name).write_text("old")
    (folder / "uninstall-files.nsh").write_text(
        'Delete "$INSTDIR\\retired.dll"\nDelete "$INSTDIR\\torch-setup-wizard.exe"\n'
    )
    nsis = ["makensis", "-INPUTCHARSET", "UTF8", "-DVERSION=0.0.1", f"-DOUT={folder}", "installer/torch-setup.nsi"]
    subprocess.run([ROOT / "installer/toolchain/enter", *nsis], cwd=ROOT, check=True)
    return folder / "TorchSetup-0.0.1-x64.exe"


def test_an_upgrade_replaces_the_old_version_but_not_while_it_runs(windows, wine, tmp_path):
    (installer,) = WINDOWS_BUILD.glob("TorchSetup-*-x64.exe")
    app = tmp_path / "chosen"
    assert windows.run(older_installer(tmp_path / "old"), "/S", f"/D={windows.path(app)}").returncode == 0
    (app / "mine.txt").write_text("mine")
    assert windows.run(installer, "/S").returncode == 0
    assert ((app / "retired.dll").exists(), (app / "mine.txt").exists()) == (False, True)
    version = windows.run(app / "torch-setup.exe", "--version").stdout.split()[-1]
    entry = windows.run("reg", "query", r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\TorchSetup").stdout
    assert re.search(rf"DisplayVersion\s+REG_SZ\s+{version}", entry)

    windows.launch(app / "torch-setup-wizard.exe")
    wine.wait_for_window("^Welcome - ")
    before = snapshot(app)
    assert windows.run(installer, "/S").returncode == 1
    assert snapshot(app) == before
    windows.close()
    wine.wait_for_no_window()
    windows.run(app / "uninstall.exe", "/S")
    wait_for(lambda: not (wine.profile / MENU).exists(), 60)


def test_the_release_files_match_their_sums_and_the_zip_is_the_program():
    assert subprocess.run(["sha256sum", "--check", "SHA256SUMS.txt"], cwd=WINDOWS_BUILD).returncode == 0
    (portable,) = WINDOWS_BUILD.glob("TorchSetup-*-x64.zip")
    with zipfile.ZipFile(portable) as archive:
        assert {"THIRD-PARTY.txt", "licenses/qt/LGPL-3.0-only.txt"} < set(archive.namelist())
        for name in ("torch-setup.exe", "torch-setup-wizard.exe"):
            program = archive.read(name)
            assert (ROOT / "app/windows/program.manifest").read_bytes() in program
            assert "ProductVersion".encode("utf-16-le") in program


def test_a_certificate_signs_the_installer_and_a_wrong_password_leaves_it_alone(tmp_path):
    certificate = Authority(tmp_path).issue("publisher", "/CN=A publisher", "extendedKeyUsage=codeSigning")
    parts = ["-in", certificate, "-inkey", certificate.with_suffix(".key"), "-passout", "pass:two words"]
    subprocess.run(["openssl", "pkcs12", "-export", *parts, "-out", tmp_path / "publisher.p12"], check=True)
    installer = shutil.copy(next(WINDOWS_BUILD.glob("TorchSetup-*-x64.exe")), tmp_path)

    def sign_and_verify(password):
        secrets = {"SIGNING_CERTIFICATE": tmp_path / "publisher.p12", "SIGNING_PASSWORD": password}
        signing = subprocess.run([ROOT / "installer/sign", installer], env=os.environ | secrets)
        verifying = subprocess.run(["osslsigncode", "verify", "-CAfile", certificate, "-in", installer])
        return signing.returncode == 0, verifying.returncode == 0

    assert sign_and_verify("wrong") == (False, False)
    assert sign_and_verify("two words") == (True, True)


def test_the_import_check_notices_a_missing_runtime(tmp_path):
    shutil.copytree(WINDOWS_BUILD / "portable", tmp_path / "app")
    assert subprocess.run([ROOT / "installer/check-imports", tmp_path / "app"]).returncode == 0
    (tmp_path / "app/micromamba/vcruntime140_1.dll").rename(tmp_path / "app/vcruntime140_1.dll")
    check = subprocess.run([ROOT / "installer/check-imports", tmp_path / "app"], capture_output=True, text=True)
    assert check.returncode == 1
    assert "micromamba.exe imports VCRUNTIME140_1.dll" in check.stderr


@pytest.mark.slow
def test_the_unit_tests_pass_on_windows(windows):
    windows.env["WINEPATH"] = windows.path(WINDOWS_BUILD / "portable")
    del windows.env["TORCH_SETUP_SOURCES"]
    tests = windows.run(WINDOWS_BUILD / "cmake/bin/core-tests.exe", "--gtest_brief=1")
    assert (tests.returncode, "[  PASSED  ]" in tests.stdout) == (0, True), tests.stdout


def test_the_installer_refuses_a_windows_that_is_too_old(windows, wine):
    (installer,) = WINDOWS_BUILD.glob("TorchSetup-*.exe")
    programs = wine.profile / "AppData/Local/Programs"
    before = snapshot(programs)
    with wine.version("win81"):
        assert wine.run(installer, "/S") == 3
    assert snapshot(programs) == before
