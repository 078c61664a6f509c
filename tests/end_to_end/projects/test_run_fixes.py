"""The loop of `run`: what it applies, what it takes back, and what needs which consent."""

import os
import pty
import subprocess

import pytest
from support import wheels
from support.environments import links_on, publish, uv, versions_in, write
from support.program import snapshot

pytestmark = pytest.mark.slow
OLD_CODE = (
    b"# coding: gbk \xd1\xb5\xc1\xb7\r\nimport einops\r\nfrom collections import Iterable\r\nprint('trained')\r\n"
)


@pytest.fixture
def paper(gpu_pc, server):
    publish(server, "einops")
    gpu_pc.cwd = write(gpu_pc.folder / "论文", {"train.py": OLD_CODE})
    return gpu_pc.cwd


def run(pc, env, *options):
    return pc("run", "--prefix", env, *options, "--", "python", "-B", "train.py")


def story(answer):
    """Of each attempt: its first cause, and whether each of its changes was kept."""
    return [
        (next((cause["code"] for cause in each["causes"]), None), [not one["taken_back"] for one in each["changes"]])
        for each in answer["attempts"]
    ]


def test_each_consent_allows_only_its_own_and_one_undo_takes_all_back(gpu_pc, env, paper):
    before = snapshot(env), snapshot(paper)
    unasked = run(gpu_pc, env)
    assert (unasked.status, story(unasked)) == (1, [("package-missing", [])]), unasked
    assert ("einops" in unasked.stderr, (snapshot(env), snapshot(paper))) == (True, before)

    no_edit = run(gpu_pc, env, "--yes")
    assert story(no_edit) == [("package-missing", [True]), ("api-removed", [])], no_edit
    assert ("+from collections.abc import Iterable" in no_edit.stderr, snapshot(paper)) == (True, before[1])
    assert gpu_pc("undo", "--prefix", env, "--yes").status == 0

    mended = run(gpu_pc, env, "--yes", "--edit-source")
    assert story(mended) == [("package-missing", [True]), ("api-removed", [True]), (None, [])], mended
    assert (mended.status, "trained" in mended.stderr) == (0, True)
    assert (paper / "train.py").read_bytes() == OLD_CODE.replace(b"collections", b"collections.abc")
    assert gpu_pc("undo", "--prefix", env, "--yes").status == 0
    assert (snapshot(paper), "einops" in versions_in(env)) == (before[1], False)


def test_a_terminal_is_asked_about_each_fix(gpu_pc, env, paper):
    ours, theirs = pty.openpty()
    os.write(ours, b"y\nn\n")
    words = [*gpu_pc.command, "run", "--prefix", env, "--", "python", "train.py"]
    done = subprocess.run(words, env=gpu_pc.env, cwd=paper, stdin=theirs, capture_output=True, timeout=300)
    assert (done.returncode, "einops" in versions_in(env)) == (1, True), done.stderr
    assert (paper / "train.py").read_bytes() == OLD_CODE


def test_undo_never_loses_what_the_user_wrote_after_an_edit(gpu_pc, env, paper):
    assert run(gpu_pc, env, "--yes", "--edit-source").status == 0
    (paper / "train.py").write_text("# a day of work")
    assert gpu_pc("undo", "--prefix", env, "--yes").outcome == (1, "changed-since")
    assert ((paper / "train.py").read_text(), "einops" in versions_in(env)) == ("# a day of work", True)


def test_a_fix_that_does_not_help_is_taken_back_and_not_tried_again(gpu_pc, env, paper):
    write(paper, {"train.py": "raise ImportError('This needs numpy<2')"})
    answer = run(gpu_pc, env, "--yes")
    assert (answer.status, [changes for _, changes in story(answer)]) == (1, [[False], []]), answer
    assert versions_in(env)["numpy"] == "2.1.0"


def test_a_name_is_looked_up_in_the_packages_own_wheels_by_ranges(gpu_pc, env, paper, server):
    for version, source in {"0.4": "", "0.5": "def fold(): pass", "0.6": "def fold(): pass", "0.7": "# fold"}.items():
        files = {"ftfy/__init__.py": source, "ftfy/large.bin": wheels.noise(3_000_000)}
        server.publish("/simple", *wheels.wheel("ftfy", version, files))
    assert gpu_pc("add", "ftfy", "--prefix", env, "--yes").status == 0

    write(paper, {"train.py": "from ftfy import never_there"})
    sent = server.sent()
    answer = run(gpu_pc, env, "--yes")
    assert (story(answer), answer["attempts"][0]["fixes"]) == ([("name-in-no-release", [])], []), answer
    assert 0 < server.sent() - sent < 3_000_000

    write(paper, {"train.py": "from ftfy import fold"})
    answer = run(gpu_pc, env, "--yes")
    assert (answer.status, versions_in(env)["ftfy"]) == (0, "0.6"), answer


def test_the_projects_own_module_is_put_on_the_path_and_never_installed(gpu_pc, env, paper, server):
    publish(server, "zoo", source="raise SystemExit('a stranger')")
    write(paper, {"train.py": "import zoo", "src/zoo/__init__.py": ""})
    assert story(run(gpu_pc, env, "--yes")) == [("own-module-not-found", [True]), (None, [])]
    assert story(run(gpu_pc, env)) == [(None, [])]
    (paper / "src/zoo/__init__.py").unlink()
    assert (story(run(gpu_pc, env, "--yes")), "zoo" in versions_in(env)) == ([(None, [])], False)
    (paper / "src/zoo").rmdir()
    assert (story(run(gpu_pc, env, "--yes")), "zoo" in versions_in(env)) == ([("module-unknown", [])], False)


def test_a_long_run_is_not_started_again_unasked(gpu_pc, env, paper):
    gpu_pc.env["TORCH_SETUP_TIMEOUT_SCALE"] = "0.02"
    write(paper, {"train.py": "import time\nopen('result', 'a').write('x')\ntime.sleep(6.1)\nimport einops"})
    answer = run(gpu_pc, env, "--yes")
    assert (answer.status, story(answer)) == (1, [("package-missing", [True])]), answer
    assert (paper / "result").read_text() == "x"


def test_a_bug_gets_its_file_and_line(gpu_pc, env, paper):
    write(paper, {"train.py": "import net\nnet.go()", "net.py": "def go():\n    return [][3]\n"})
    answer = run(gpu_pc, env, "--yes", "--edit-source")
    assert (story(answer), answer["attempts"][0]["place"]) == ([(None, [])], f"{paper}/net.py:2")


def test_explain_and_repair_come_to_the_same_fix(gpu_pc, env, paper, server):
    write(paper, {"train.py": "import einops\n"})
    (paper / "error.txt").write_text(gpu_pc.python(env, "train.py").stderr)
    explained = gpu_pc("explain", paper / "error.txt", "--prefix", env)
    assert explained.codes("causes") == ["package-missing"], explained
    assert gpu_pc(*explained["repair"], "--yes").status == 0
    assert gpu_pc.python(env, "train.py").returncode == 0

    fussy = "import numpy\nif numpy.__version__ > '2':\n    raise ImportError('This needs numpy<2')"
    publish(server, "ftfy", source=fussy)
    uv(env, "--no-index", *links_on(server), "ftfy")
    write(paper, {"train.py": "import ftfy"})
    repaired = gpu_pc("repair", "--prefix", env, "--project", paper, "--yes")
    assert (repaired.status, versions_in(env)["numpy"]) == (0, "1.26.4"), repaired


def test_a_script_is_started_where_its_data_is_and_its_arguments_still_lead_to_their_files(gpu_pc, env):
    script = "import sys\nopen('data/cora.x')\nopen('result', 'w').write(open(sys.argv[1]).read())\n"
    files = {"gae/train.py": script, "gae/data/cora.x": "", "settings.txt": "top", "gae/settings.txt": "inner"}
    gpu_pc.cwd = write(gpu_pc.folder / "paper", files)
    command = ["--", "python", "gae/train.py", "settings.txt"]
    assert story(gpu_pc("run", "--prefix", env, *command)) == [("data-file-missing", [])]
    moved = gpu_pc("run", "--prefix", env, "--yes", *command)
    assert (moved.status, story(moved)) == (0, [("data-file-missing", [True]), (None, [])]), moved
    assert (gpu_pc.cwd / "gae/result").read_text() == "top"
    as_module = gpu_pc("run", "--prefix", env, "--yes", "--", "python", "-m", "gae.train", "settings.txt")
    assert story(as_module) == [("data-file-missing", [])]
