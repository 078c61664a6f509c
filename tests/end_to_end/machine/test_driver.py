"""From a card with no driver to PyTorch, under Wine, with stand-ins for NVIDIA's services and its installer."""

import json
import shutil
from urllib.parse import unquote

import pytest
from support import nvidia, wheels
from support.program import WINDOWS_BUILD, wait_for
from support.signing import Authority

DEVICE = r"HKLM\System\CurrentControlSet\Enum\PCI\VEN_10DE&DEV_28E0&SUBSYS_00000000&REV_A1"
NVIDIA = "NVIDIA Corporation"


@pytest.fixture
def pc(windows, wine, server, authority):
    """A laptop's card with no driver, whose driver NVIDIA has. With no conda channel, an install ends there."""
    ids = [r"PCI\VEN_10DE&DEV_28E0", r"PCI\VEN_10DE&DEV_28E0&CC_0302"]
    wine.set_registry(DEVICE + r"\0", ClassGUID="{4d36e97e-e325-11ce-bfc1-08002be10318}", HardwareID=ids)
    server.replies["getDispDrvrByDevid"] = (200, nvidia.by_device())
    server.files[nvidia.PATH] = authority.sign(nvidia.STAND_IN, NVIDIA)
    windows.sources = wheels.publish_index(server) | nvidia.sources(server)
    windows.use_sources(windows.sources)
    windows.env["STAND_IN_SMI"] = nvidia.CARD
    driver = windows.path(windows.stand_ins / "nvidia-smi.exe")
    wine.script(nvidia.FILE, f"copy|{driver}|C:\\windows\\system32\\nvidia-smi.exe")
    yield windows
    for key in (DEVICE, r"HKCU\Software\TorchSetupAwaitsRestart"):
        wine.delete_registry(key)


def install(pc, *options):
    return pc("install", "--yes", "--torch", "2.14.1", *(options or ["--install-driver"]))


def assert_driver_is_in(answer, wine):
    """The install was planned afresh for the new driver, and went on until it needed a conda channel."""
    assert (answer.outcome, answer["build"]["variant"]) == ((1, "no-source"), "cu126"), answer
    assert (wine.system32 / "nvidia-smi.exe").exists()


@pytest.mark.wine
def test_only_with_the_flag_and_success_is_judged_by_detecting_again(pc, wine, server, channel):
    assert install(pc, "--python", "3.12").outcome == (3, "no-driver")
    plan = pc("plan", "--install-driver")
    assert (plan.codes("steps")[0], bool(plan.note("screen-will-flicker"))) == ("install-driver", True)
    assert server.sent(".exe") == 0

    works = wine.script_of(nvidia.FILE)
    wine.script(nvidia.FILE, "exit|0")
    assert install(pc).outcome == (1, "driver-install-failed")
    wine.script(nvidia.FILE, "exit|1223")
    assert install(pc).outcome == (130, "elevation-declined")
    wine.script(nvidia.FILE, works, "exit|0x80070005")
    pc.use_sources(pc.sources | {"conda": [channel]})
    answer = install(pc)
    assert (answer.status, answer.codes("steps")[0]) == (0, "install-driver"), answer
    assert (answer["build"]["variant"], answer["verification"]["devices"]) == ("cu126", ["Stand-in GPU"])
    (start,) = wine.starts_of(nvidia.FILE)
    assert start.startswith("held ")
    assert start.endswith("-s -n Display.Driver HDAudio.Driver")
    assert server.sent(".exe") < 1.1 * len(server.files[nvidia.PATH])
    question = json.loads(unquote(next(t for t in server.traffic.targets if "Devid" in t).rpartition("/")[2]))
    assert (question["dIDa"], question["iLp"]) == (["28E0_10DE"], "1")


@pytest.mark.wine
def test_an_installer_that_is_not_nvidias_own_is_never_started(pc, wine, server, authority, tmp_path):
    right = server.files[nvidia.PATH]
    assert b"This program" in right
    refused = {
        "no digital signature": nvidia.STAND_IN.read_bytes(),
        'signed by "Other Corporation': authority.sign(nvidia.STAND_IN, "Other Corporation"),
        'signed by "NVIDIA Corporation, Other"': authority.sign(nvidia.STAND_IN, NVIDIA, "Other"),
        "changed after": right.replace(b"This program", b"That program"),
        "does not trust": Authority(tmp_path).sign(nvidia.STAND_IN, "Other Corporation"),
        "lacks the root": Authority(tmp_path).sign(nvidia.STAND_IN, NVIDIA),
    }
    for reason, content in refused.items():
        server.files[nvidia.PATH] = content
        answer = install(pc)
        assert (answer.outcome, reason in answer["error"]["message"]) == ((1, "signature-refused"), True), answer
        assert bool(list(pc.home.rglob(nvidia.FILE))) == (reason == "lacks the root")
    assert not wine.starts_of(nvidia.FILE)


@pytest.mark.wine
@pytest.mark.parametrize("reply", [(200, nvidia.UNSUPPORTED), (200, "<html>Sorry</html>"), (403, "Denied")])
def test_a_surprise_leads_to_the_product_lookup_and_the_other_host(pc, wine, server, new_server, reply):
    refusing = new_server()
    server.replies = {"getDispDrvrByDevid": reply} | nvidia.PRODUCT_REPLIES
    pc.use_sources(pc.sources | nvidia.sources(refusing, server))
    assert_driver_is_in(install(pc), wine)


@pytest.mark.wine
def test_when_nothing_answers_the_user_is_sent_to_the_page_and_their_file_is_taken(
    pc, wine, server, authority, tmp_path
):
    saved = tmp_path / nvidia.FILE
    del server.files[nvidia.PATH]
    saved.write_bytes(authority.sign(nvidia.STAND_IN, "Nvidia Corporation"))
    for replies in (server.replies, {}):
        server.replies = replies
        advice = install(pc)["error"]["next"]
        assert all(part in advice for part in ("nvidia.com/drivers", "RTX 4060", "--driver-file")), advice
    assert_driver_is_in(install(pc, "--driver-file", saved), wine)
    assert saved.exists()


@pytest.mark.wine
def test_an_older_driver_is_never_installed(pc, wine, server):
    pc.give_gpu()
    server.replies["getDispDrvrByDevid"] = (200, nvidia.by_device("552.22"))
    answer = pc("install", "--yes", "--install-driver")
    assert "552.22 is not newer than yours, 560.94" in answer.note("no-newer-driver"), answer
    assert server.sent(".exe") == 0


@pytest.mark.wine
def test_a_disabled_card_and_a_pending_restart_get_advice_and_no_installer(pc, wine, server):
    wine.set_registry(DEVICE + r"\0", ConfigFlags=1)
    answer = install(pc)
    assert (answer.status, "Enable device" in answer["error"]["next"]) == (3, True), answer
    wine.set_registry(DEVICE + r"\0", ConfigFlags=0)
    pending = r"HKLM\SOFTWARE\Microsoft\Windows\CurrentVersion\Component Based Servicing\RebootPending"
    wine.set_registry(pending, Any=1)
    try:
        assert install(pc).outcome == (4, "restart-needed")
    finally:
        wine.delete_registry(pending)
    assert server.sent(".exe") == 0


def command_at_sign_in(pc):
    """Windows runs a user's RunOnce entries; Wine leaves that to the test."""
    entry = pc.run("reg", "query", r"HKCU\Software\Microsoft\Windows\CurrentVersion\RunOnce", "/v", "TorchSetup")
    return entry.stdout.partition("REG_SZ")[2].strip()


def needs_restart(pc, wine):
    shutil.copy(pc.stand_ins / "nvidia-smi.exe", wine.drive_c / "waiting.exe")
    wine.script(nvidia.FILE, r"at-restart|C:\waiting.exe|C:\windows\system32\nvidia-smi.exe", "exit|1")


@pytest.mark.wine
def test_the_command_line_exits_with_4_until_the_restart(pc, wine):
    needs_restart(pc, wine)
    assert [install(pc).outcome for _ in range(2)] == [(4, "restart-needed")] * 2
    wine.restart()
    assert_driver_is_in(install(pc), wine)
    assert len(wine.starts_of(nvidia.FILE)) == 1


@pytest.mark.wine
def test_the_wizard_goes_on_after_the_restart_and_ends_on_the_gpu(pc, wine, channel):
    needs_restart(pc, wine)
    pc.use_sources(pc.sources | {"conda": [channel]})
    pc.launch(WINDOWS_BUILD / "portable/torch-setup-wizard.exe")
    wine.go_through(["Welcome", "Your GPU"])
    wine.photograph("driver-offer")
    wine.press_until("Return", "^Driver - ", lambda: wine.starts_of(nvidia.FILE))
    wait_for(lambda: command_at_sign_in(pc), 60)
    wine.photograph("driver-restart")

    wine.restart()
    program, _, arguments = command_at_sign_in(pc).rpartition('" ')
    pc.launch(program.strip('"'), *arguments.split())
    wine.go_through(["Driver", "Version", "Location and review", "Download and install", "Done"])
    assert pc("verify", "--prefix", pc.home / "envs/pytorch")["devices"] == ["Stand-in GPU"]
    assert ((pc.home / "unfinished.json").exists(), command_at_sign_in(pc)) == (False, "")


def test_on_linux_the_distributions_command_is_printed(linux, tmp_path):
    (tmp_path / "pc.json").write_text('{"os": "linux", "gpus": [{"name": "NVIDIA GeForce RTX 3060"}]}')
    (tmp_path / "os-release").write_text('ID=linuxmint\nID_LIKE="ubuntu debian"\n')
    mount = ["--ro-bind", tmp_path / "os-release", "/usr/lib/os-release"]
    linux.command = ["bwrap", "--dev-bind", "/", "/", *mount, *linux.command]
    answer = linux("install", "--machine", tmp_path / "pc.json", "--install-driver", "--yes")
    assert (answer.outcome, "sudo ubuntu-drivers install" in answer["error"]["next"]) == ((3, "no-driver"), True)
