"""`run` mends projects that real libraries from PyPI break. Only torch is a stand-in."""

import pytest
from support import environments, wheels
from support.environments import versions_in, write

pytestmark = pytest.mark.slow

# What is installed, the script, the cause, and a test of the versions that it ends with.
BREAKS = {
    "a missing package": (
        [],
        "from PIL import Image\nImage.new('L', (4, 4)).save('out.png')",
        "package-missing",
        lambda now: "pillow" in now,
    ),
    "a name that the table knows to be lost": (
        [],
        "import numpy\nprint(numpy.asfarray([1]))",
        "numpy-alias-removed",
        lambda now: now["numpy"] == "1.26.4",
    ),
    "a name that one library takes from another": (
        ["jinja2==2.11.3", "markupsafe==2.1.5"],
        "import jinja2\nprint(jinja2.Template('{{ 1 }}').render())",
        "api-removed",
        lambda now: now["jinja2"] >= "3" or now["markupsafe"] < "2.1",
    ),
    "a name that is too new": (
        ["einops==0.4.1"],
        "from einops import pack",
        "api-too-new",
        lambda now: now["einops"] >= "0.6",
    ),
}


@pytest.mark.parametrize("name", BREAKS)
def test_it_is_mended_and_undone(linux, name):
    packages, script, cause, is_right = BREAKS[name]
    env = linux.folder / "env"
    environments.make_venv(env, options=())
    name, content = wheels.torch("2.14.1+cpu")
    (linux.folder / name).write_bytes(content)
    environments.uv(env, linux.folder / name, "numpy==2.2.6", *packages)
    before = versions_in(env)
    linux.cwd = write(linux.folder / "paper", {"main.py": script})
    answer = linux("run", "--prefix", env, "--source", "pypi", "--yes", "--", "python", "main.py")
    assert (answer.status, answer["attempts"][0]["causes"][0]["code"]) == (0, cause), answer
    assert is_right({package.lower(): version for package, version in versions_in(env).items()})
    assert linux("undo", "--prefix", env, "--yes").status == 0
    assert versions_in(env) == before
