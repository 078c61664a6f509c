"""Another computer from Windows, through stand-ins for ssh.exe and wsl.exe that end in a real OpenSSH server."""

import pytest
from support import wheels
from support.environments import publish, write
from support.program import WINDOWS_BUILD, wait_for
from support.relay import Relay
from support.ssh_server import PASSWORD

pytestmark = pytest.mark.wine
PAPER = {"train.py": "import torch\nopen('trained', 'w').write('猫')\nprint('猫')\n"}


@pytest.fixture
def relay(windows, lab, server, channel):
    wheels.publish_uv_for_linux(server)
    windows.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    made = Relay(windows, lab)
    yield made
    made.close()


def test_a_server_with_no_network_is_set_up_and_runs_a_project(windows, lab, relay, tmp_path):
    lab.cut_network()
    there = ["--project", write(tmp_path / "论文", PAPER), "--ssh", "lab", "--ssh-config", lab.config]
    installed = windows("install", *there, "--yes")
    assert (installed.status, installed["project"]) == (0, "/home/student/torch-setup/projects/论文"), installed
    assert next(lab.here(installed["prefix"]).glob("lib/*/site-packages/torch-*/INSTALLER")).read_text() == "uv"
    ran = windows("run", *there, "--", "python", "train.py")
    assert (ran.status, "猫" in ran.stderr) == (0, True), ran


def test_wsl_is_named_when_it_is_missing_or_blind_and_then_works(windows, lab, relay):
    missing = windows("detect", "--wsl", "Ubuntu")
    assert (missing.outcome, "wsl --install" in missing["error"]["next"]) == ((3, "no-wsl"), True)
    relay.install_ubuntu()
    assert windows("detect", "--wsl", "Debian").outcome == (2, "no-such-distribution")
    relay.wsl_fault = "Wsl/Service/CreateInstance/HCS_E_HYPERV_NOT_INSTALLED"
    assert "virtualisation" in windows("detect", "--wsl", "Ubuntu")["error"]["next"]
    relay.wsl_fault = ""
    windows.give_gpu()
    smi = (lab.shared / "bin/nvidia-smi").rename(lab.shared / "smi")
    assert windows("install", "--wsl", "ubuntu", "--yes").outcome == (3, "wsl-sees-no-gpu")
    smi.rename(lab.shared / "bin/nvidia-smi")
    installed = windows("install", "--wsl", "ubuntu", "--yes")
    assert (installed.status, installed["verification"]["devices"]) == (0, ["Stand-in GPU"]), installed
    assert "keep Torch Setup open" in windows("run", "--wsl", "Ubuntu", "--", "true").stderr


@pytest.mark.parametrize("way", ["old ssh", "wsl"])
def test_the_wizard_sets_it_up(windows, lab, relay, way):
    wine, page = windows.wine, "^Another computer - "
    if way == "wsl":
        relay.install_ubuntu()
    else:
        relay.ssh_version = (8, 1)
        lab.sign_in_with(False)
    windows.launch(WINDOWS_BUILD / "portable/torch-setup-wizard.exe", "--language", "en")
    wine.press_until("alt+a", "^Welcome - ", lambda: wine.window(page))
    if way != "wsl":
        wine.on_screen("xdotool", "type", "lab")
        wine.click_main_button(page)
        wine.wait_for_window("^Sign in - ")
        wine.photograph("remote-password")
        wine.click("^Sign in - ", 5, 5)
        wine.on_screen("xdotool", "windowfocus", *wine.window("^Sign in - "), "sleep", "1")
        wine.on_screen("xdotool", "type", "--delay", "150", PASSWORD)
        wine.on_screen("xdotool", "key", "Return")
        wait_for(lambda: "Accepted password" in lab.log(), 60)
    wine.press_until("Return", page, lambda: wine.window("^Confirm the set-up - "))
    wine.press_until("alt+i", "^Confirm the set-up - ", lambda: not wine.window("^Confirm the set-up - "))
    wait_for(lambda: wine.window("^Done - "), 300, pause=0.5)
    wine.photograph(f"remote-done-{way}")
    assert list(lab.here("torch-setup/pytorch").glob("lib/*/site-packages/torch"))
    assert lab.log().count("Accepted") == 1


def test_a_project_that_needs_linux_is_offered_wsl(windows, lab, relay, server, tmp_path):
    publish(server, "tqdm")
    relay.install_ubuntu()
    windows.give_gpu()
    paper = write(tmp_path / "paper", {"train.py": "import fcntl, torch\n", "requirements.txt": "torch\ntqdm\n"})
    assert "--wsl" in windows("plan", "--project", paper).note("unix-only-module")

    wine, confirm, remote = windows.wine, "^Confirm the set-up - ", "^Another computer - "
    windows.launch(WINDOWS_BUILD / "portable/torch-setup-wizard.exe", "--language", "en", windows.path(paper))
    wait_for(lambda: list(windows.home.glob("**/helper/python.exe")), 200, pause=1)  # the plan is solved with it
    wine.photograph("wsl-offer")
    wine.press_until("alt+w", confirm, lambda: wine.window(remote))
    wine.press_until("Return", remote, lambda: wine.window(confirm))
    wine.photograph("wsl-confirm")
    wine.press_until("alt+i", confirm, lambda: not wine.window(confirm))
    wine.wait_for_window("^paper is ready - ")
    assert lab.here("torch-setup/projects/paper/train.py").exists()
    assert not (windows.home / "envs/paper").exists()
