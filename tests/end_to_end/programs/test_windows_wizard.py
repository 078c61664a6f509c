"""The Windows wizard in Windows 11's style, by the keyboard alone. TORCH_SETUP_SCREENSHOTS saves each page."""

import itertools
import os
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import wheels
from support.environments import versions_in
from support.program import ROOT, WINDOWS_BUILD, WindowsProgram, wait_for
from support.server import Faults
from support.wine import Wine

pytestmark = pytest.mark.wine
MESSAGES = ElementTree.parse(ROOT / "resources/translations/zh_CN.ts").iter("message")
CHINESE = {each.findtext("source"): each.findtext("translation") for each in MESSAGES}
LOOKS = list(itertools.product(("en", "zh"), ("light", "dark"), (1, 2)))


class Tour:
    def __init__(self, wine, look):
        self.wine, self.look, self.page = wine, look, "Welcome"
        self.seconds_to_settle = 3

    def title(self, page):
        return "^{} - ".format((CHINESE[page] if self.look[0] == "zh" else page).replace("+", "[+]"))

    def window(self, page):
        return self.wine.window(self.title(page))

    def press(self, keys, until):
        self.wine.press_until(keys, self.title(self.page), until)

    def go(self, keys, page):
        # A slow answer must not get the key twice.
        self.press(keys, lambda: any(self.window(page) or time.sleep(0.25) for _ in range(12)))
        self.page = page

    def inspect(self, name):
        (window,) = self.window(self.page)
        lines = self.wine.on_screen("xdotool", "getwindowgeometry", "--shell", window).split()
        size = {name: int(value) / self.wine.zoom for name, value in (line.split("=") for line in lines)}
        assert 800 < size["WIDTH"] <= 1366, name
        assert size["HEIGHT"] <= 768 - 48 - 32, "with the taskbar and the title bar"
        if folder := os.environ.get("TORCH_SETUP_SCREENSHOTS"):
            picture = Path(folder) / "wine-{}-{}-{}-{}.png".format(name, *self.look)
            time.sleep(self.seconds_to_settle)
            self.wine.on_screen("import", "-window", window, picture)

    def visit(self, keys, *pages):
        """Goes through the pages, and back."""
        start = self.page
        for page in pages:
            self.go(keys if page == pages[0] else "alt+n", page)
            self.inspect(page.lower().replace(" ", "-"))
        for page in reversed([start, *pages[:-1]]):
            self.go("alt+b", page)

    def act(self, keys, page, main_keys, is_done, typing=""):
        self.go(keys, page)
        self.wine.on_screen("xdotool", "type", typing)
        self.inspect(page.lower().replace(" ", "-"))
        self.press(main_keys, is_done)
        self.go("alt+m", "My environments")


@pytest.fixture(
    params=[pytest.param(each, marks=() if each == LOOKS[0] else pytest.mark.deep) for each in LOOKS], ids=str
)
def tour(request, tmp_path, server, channel):
    language, theme, zoom = request.param
    wine = Wine(tmp_path / "wine", zoom=zoom)
    wine.hide_host_drive()
    assert wine.run("winecfg", "-v", "win11") == 0
    themes = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Themes\Personalize"
    wine.set_registry(themes, AppsUseLightTheme=int(theme == "light"))
    pc = WindowsProgram(tmp_path, wine)
    del pc.env["TORCH_SETUP_HOME"]
    pc.give_gpu()
    pc.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    server.publish("/simple", *wheels.wheel("tqdm", "4.0", {"tqdm.py": ""}))
    pc.launch(WINDOWS_BUILD / "portable/torch-setup-wizard.exe", "--language", language)
    started = Tour(wine, request.param)
    wait_for(lambda: started.window("Welcome"), 120, pause=0.5)
    yield started
    wine.close()


def test_from_the_first_page_to_each_action_on_the_environment(tour, server):
    tour.inspect("welcome")
    if os.environ.get("TORCH_SETUP_SCREENSHOTS"):
        tour.visit("alt+c", "Your GPU", "Driver", "Version", "Location and review")
        tour.visit("alt+e", "Explain an error")
        tour.visit("alt+p", "Run a project")
        tour.visit("alt+a", "Another computer")
        tour.go("alt+o", "Without a network")
        tour.inspect("without-a-network")
        tour.press("alt+m", lambda: True)
        tour.visit("alt+n", "Make a bundle")
        tour.go("alt+b", "Welcome")
        tour.visit("alt+l", "LibTorch for C++")
        tour.visit("alt+t", "Test this computer")
        tour.visit("alt+r", "Choose an environment")
    tour.go("alt+s", "Confirm the set-up")
    tour.inspect("confirm")
    server.faults = Faults(only="/torch-", connection_rate=50_000)
    tour.go("alt+i", "Download and install")
    tour.inspect("installing")
    server.faults = Faults()
    wait_for(lambda: tour.window("Done"), 600, pause=0.5)
    tour.page = "Done"
    tour.inspect("done")

    env = tour.wine.profile / "TorchSetup/pytorch"
    tour.go("alt+m", "My environments")
    tour.act("alt+a", "Add packages", "Return", lambda: "tqdm" in versions_in(env), typing="tqdm")
    tour.act("alt+x", "Export", "alt+e", (tour.wine.profile / "Downloads/requirements.txt").exists)
    tour.act("alt+p", "Copy", "alt+c", env.with_name("pytorch-copy").exists)
    tour.inspect("home")
    if os.environ.get("TORCH_SETUP_SCREENSHOTS"):
        for keys, page in {"alt+u": "Undo", "alt+v": "Remove"}.items():
            tour.visit(keys, page)
        tour.seconds_to_settle = 20
        for keys, page in {"alt+g": "Upgrade PyTorch", "alt+f": "Free disk space", "alt+c": "Check"}.items():
            tour.visit(keys, page)
    assert versions_in(env.with_name("pytorch-copy")) == versions_in(env)
