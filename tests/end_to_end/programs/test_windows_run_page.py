"""A broken project is run, mended and run again in the Windows wizard, by the mouse alone."""

import pytest
from support import wheels
from support.environments import publish, versions_in, write
from support.program import WINDOWS_BUILD, WindowsProgram, wait_for
from support.wine import Wine

pytestmark = pytest.mark.wine
SCRIPT = (
    "import importlib\r\n"
    "importlib.import_module('ein' + 'ops')\r\n"
    "from collections import Iterable\r\n"
    "print(open('标签.txt').read())\r\n"
    "open('trained', 'w').close()\r\n"
)


@pytest.fixture
def pc(tmp_path, server, channel):
    wine = Wine(tmp_path / "wine", chinese=True)
    assert wine.run("winecfg", "-v", "win11") == 0
    program = WindowsProgram(tmp_path, wine)
    program.give_gpu()
    program.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    publish(server, "einops")
    yield program
    wine.close()


def test_each_fix_is_one_click(pc, tmp_path):
    paper = write(tmp_path / "论文", {"train.py": SCRIPT, "标签.txt": "猫", "requirements.txt": "torch"})
    installed = pc("install", "--project", paper, "--prefix", tmp_path / "env", "--yes")
    assert installed.status == 0, installed
    pc.launch(WINDOWS_BUILD / "portable/torch-setup-wizard.exe", "--language", "en")
    pc.wine.wait_for_window("^My environments - ")
    pc.wine.photograph("home-for-run")
    wait_for(lambda: pc.wine.click_main_button("^My environments - ") or pc.wine.window("^Run your project - "), 60)

    def is_trained():
        pc.wine.click_main_button("^Run your project - ")
        return (paper / "trained").exists()

    wait_for(is_trained, 400, pause=2)
    pc.wine.photograph("run-mended")
    assert (paper / "train.py").read_bytes().decode() == SCRIPT.replace("collections", "collections.abc")
    assert "einops" in versions_in(tmp_path / "env")
    assert "PYTHONUTF8" in (tmp_path / "env/.torch-setup/run.json").read_text()
