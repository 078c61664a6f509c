"""tools/names/update, on a loopback index of made-up libraries."""

import json
import os
import subprocess
import sys

import pytest
from support import wheels
from support.program import ROOT


class Maintainer:
    def __init__(self, folder, server):
        self.folder, self.server, self.libraries = folder, server, {}

    def publish(self, name, releases, pack=wheels.wheel, **entry):
        """`releases` has the files of each version. They come out a year apart."""
        self.libraries[name] = {"modules": [name], **entry}
        files = []
        for year, (version, sources) in enumerate(releases.items(), 2020):
            file, content = pack(name, version, sources)
            self.server.files[f"/files/{file}"] = content
            listed = {"filename": file, "url": f"/files/{file}", "size": len(content)}
            files.append(listed | {"upload-time": f"{year}-01-02T00:00:00Z"})
        self.server.pages[f"/simple/{name}/"] = (json.dumps({"files": files}), "application/vnd.pypi.simple.v1+json")

    def update(self, *arguments):
        (self.folder / "libraries.json").write_text(json.dumps(self.libraries))
        places = ["--libraries", "libraries.json", "--output", "names", "--cache", "cache"]
        return subprocess.run(
            [sys.executable, "-B", ROOT / "tools/names/main.py", *places, *arguments],
            cwd=self.folder,
            env=os.environ | {"PIP_INDEX_URL": f"{self.server.url}/simple", "no_proxy": "127.0.0.1"},
            capture_output=True,
            text=True,
        )

    def table(self, name):
        result = self.update()
        assert result.returncode == 0, result.stderr
        return (self.folder / f"names/{name}.txt").read_text().splitlines()[1:]


@pytest.fixture
def maintainer(tmp_path, server):
    return Maintainer(tmp_path, server)


@pytest.mark.parametrize("pack", [wheels.wheel, wheels.archive])
def test_a_table_has_what_came_and_went(maintainer, pack):
    net = "class Net:\n    def fit(self): ...\n"
    releases = {
        "1.0.0": {"kit/__init__.py": f"{net}    def old(self): ...\ndef back(): ...", "kit/_six.py": ""},
        "1.1.0": {"kit/__init__.py": "def short_lived(): ..."},
        "1.1.1": {"kit/__init__.py": net, "kit/_six.py": ""},
        "2.0.0": {"kit/__init__.py": "from .net import *\ndef back(): ...", "kit/net.py": net},
        "3.0.0rc1": {"kit/__init__.py": ""},
    }
    maintainer.publish("kit", releases, pack)
    assert maintainer.table("kit") == [
        "modules kit",
        "releases 1.0=2020-01-02 1.1=2021-01-02 2.0=2023-01-02",
        "kit 2.0: net",
        "kit :1.1,2.0: back",
        "kit :2.0 _six",
        "kit.Net :1.1 old",
    ]


@pytest.mark.parametrize(
    "source",
    [
        "def __getattr__(name): return make(name)",
        "def __getattr__(name):\n    if name in ('f',): return 1\n    raise AttributeError(name)",
        "for name in names(): globals()[name] = 1",
        "from other import *",
        "from ._native import *",
        "try:\n    from other import f\nexcept ImportError: pass",
        "def start():\n    global f\n    f = 1",
        "from .api import *",
        "print 'of another Python'",
    ],
)
def test_a_name_that_may_be_there_is_not_called_gone(maintainer, source):
    api = "__all__ = []\ndef public(x): __all__.append(x.__name__)\n@public\ndef f(): ..."
    more = {"kit/_native.pyd": "", "kit/api.py": api}
    releases = {"1.0": {"kit/__init__.py": "def f(): ..."} | more, "2.0": {"kit/__init__.py": source} | more}
    maintainer.publish("kit", releases)
    assert not [line for line in maintainer.table("kit") if "f" in line.split()]


def test_uses_has_only_what_an_import_is_sure_to_need(maintainer):
    maintainer.publish("kit", {"1.0": {"kit/__init__.py": "a = b = c = d = e = 1"}, "2.0": {"kit/__init__.py": ""}})
    inner = "import kit as x\nx.a\ndef f(y=x.b): x.c\ntry:\n    from kit import d\nexcept ImportError: pass"
    old = {"app/__init__.py": "from . import inner", "app/inner.py": inner, "app/extra.py": "from kit import e"}
    maintainer.publish("app", {"0.1": old, "0.2": {"app/__init__.py": "import kit"}}, depth="none")
    assert maintainer.table("uses") == ["app :0.2 kit kit.a kit.b"]
    assert not (maintainer.folder / "names/app.txt").exists()


def test_the_newest_torch_is_described(maintainer):
    files = {"torch/__init__.py": "", "torch/_hidden.py": "", "torch/jit/__init__.py": "def load(): ...\n_x = 1"}
    maintainer.publish("torch", {"2.15.0": {"torch/__init__.py": ""}, "2.16.0": files})
    assert maintainer.update().returncode == 0
    newest = (maintainer.folder / "names/torch-newest.txt").read_text()
    assert newest == "release 2.16\ntorch/__init__.py\ntorch/jit/__init__.py load\n"


def test_a_second_run_fetches_no_file(maintainer, server):
    maintainer.publish("kit", {"1.0": {"kit/__init__.py": "a = 1"}, "2.0": {"kit/__init__.py": ""}})
    first = maintainer.table("kit")
    server.files.clear()
    assert maintainer.table("kit") == first


def test_an_unknown_library_is_refused(maintainer):
    result = maintainer.update("nothing")
    assert result.returncode == 2
    assert "not in libraries.json: nothing" in result.stderr
