"""A project comes as a folder, a ZIP or an address, and its files never go over the user's."""

import shutil
import zipfile

import pytest
from support import wheels
from support.commands import install
from support.environments import publish, write
from support.git_host import GitHost, git
from support.program import snapshot

TRAIN = {"train.py": "import torch\nprint('trained')\n", "README.md": "Run `python train.py --fast`.\n"}
SUBMODULE = '[submodule "lib"]\n\tpath = lib\n\turl = {}\n'


@pytest.fixture
def host(tmp_path):
    served = GitHost(tmp_path / "host")
    yield served
    served.close()


def save_zip(path, files, top="paper-main/", date=(2026, 12, 1, 0, 0, 0)):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(top + name, date), text)
    return path


def test_a_zip_is_planned_with_its_date_and_nothing_is_left_behind(program, tmp_path):
    files = TRAIN | {"数据/说明.txt": ""}
    paper = save_zip(write(tmp_path / "in", {"mine": ""}) / "论文 (1).ZIP", files, date=(2021, 3, 4, 12, 0, 0))
    before = snapshot(tmp_path / "in")
    answer = program("plan", "--project", paper, "--into", tmp_path / "in/code", "--offline")
    assert answer.status == 0, answer
    assert answer["as_of"] == "2021-03-04"
    assert answer["entry_points"] == [
        {"command": "python train.py --fast", "file": "train.py", "from": "README.md:1", "chosen": True}
    ]
    assert (answer["project"], answer.codes("steps")[0]) == (program.path(tmp_path / "in/code"), "place-project")
    assert snapshot(tmp_path / "in") == before
    assert program("plan", "--project", paper, "--offline", "--as-of", "today")["as_of"] is None


def test_a_zip_that_cannot_be_unpacked_safely_is_refused_by_its_cause(program, tmp_path):
    def refusal(paper):
        return program("plan", "--project", paper, "--into", tmp_path / "a/b", "--offline").outcome

    (tmp_path / "a").mkdir()
    assert refusal(save_zip(tmp_path / "slip.zip", TRAIN | {"../../../out.py": ""})) == (1, "project-unsafe")
    whole = save_zip(tmp_path / "cut.zip", TRAIN).read_bytes()
    (tmp_path / "cut.zip").write_bytes(whole[:-30])
    assert refusal(tmp_path / "cut.zip") == (1, "archive-damaged")
    (tmp_path / "cut.zip").write_bytes(whole.replace(b"trained", b"drained"))
    assert refusal(tmp_path / "cut.zip") == (1, "archive-damaged")
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w") as archive:
        for number in range(3):
            archive.writestr(str(number), "")
            archive.filelist[-1].file_size = 2**32 - 2
    assert refusal(tmp_path / "bomb.zip")[1] in ("project-too-large", "archive-damaged")
    assert (snapshot(tmp_path / "a"), (tmp_path / "out.py").exists()) == ({}, False)


@pytest.mark.slow
def test_a_zip_is_unpacked_once_and_never_over_other_files(gpu_pc, tmp_path):
    paper = save_zip(tmp_path / "paper.zip", TRAIN | {"results/": ""})
    theirs = write(tmp_path / "theirs", {"train.py": "mine"})
    refused = install(gpu_pc, paper, "--into", theirs)
    assert refused.outcome == (1, "folder-not-empty"), refused
    assert f"--into {theirs}/paper" in refused["error"]["next"]
    taken = write(gpu_pc.home / "envs/projects/paper", {"train.py": "mine"})

    answer = install(gpu_pc, paper)
    folder = taken.with_name("paper-2")
    assert (answer.status, answer["project"], answer["verification"]["project_ready"]) == (0, str(folder), True), answer
    assert gpu_pc.python(tmp_path / "env", folder / "train.py").stdout == "trained\n"
    assert (folder / "results").is_dir()
    (folder / "train.py").write_text("import torch  # edited\n")
    assert install(gpu_pc, paper)["steps"] == []
    assert "edited" in (folder / "train.py").read_text()
    assert (theirs / "train.py").read_text() == (taken / "train.py").read_text() == "mine"
    assert gpu_pc("list")["environments"][0]["project"] == str(folder)


@pytest.mark.parametrize("protocol", [0, 2])
def test_an_address_is_read_with_the_date_of_its_code(program, host, protocol):
    host.protocol = protocol
    host.commit("paper", TRAIN | {"code/other.py": "import torch\n"}, date="2021-03-04T12:00:00")
    git(host.root / "lab/paper", "tag", "--annotate", "--message", "First", "old/v1")
    host.commit("paper", {"README.md": "Run `python train.py --slow`.\n"}, date="2026-12-01T12:00:00")
    address = host.url + "/lab/paper"
    answer = program("plan", "--project", address)
    assert (answer.status, answer["as_of"]) == (0, "2021-03-04"), answer
    assert answer["entry_points"][0]["command"] == "python train.py --slow"
    assert program("plan", "--project", address + "/tree/old/v1/code")["entry_points"][0]["file"] == "other.py"
    assert program("plan", "--project", address + "/tree/none").outcome == (1, "no-such-branch")
    assert program("plan", "--project", address + "s").outcome == (1, "no-such-repository")
    assert program("plan", "--project", address, "--offline").outcome == (3, "project-needs-network")


def test_a_download_that_is_cut_short_leaves_nothing(linux, host, tmp_path):
    host.commit("paper", TRAIN | {"noise.txt": wheels.noise(50_000).hex()})
    host.most_bytes = 20_000
    (tmp_path / "a").mkdir()
    answer = linux("plan", "--project", host.url + "/lab/paper", "--into", tmp_path / "a/b")
    assert (answer.outcome, snapshot(tmp_path / "a")) == ((1, "repository-damaged"), {}), answer


@pytest.mark.slow
@pytest.mark.parametrize("protocol", [0, 2])
def test_an_address_brings_its_files_and_its_submodules_at_their_commits(gpu_pc, server, host, tmp_path, protocol):
    host.protocol = protocol
    publish(server, "einops")
    pinned = host.commit("lib", {"net.py": "import einops\nNAME = 'pinned'\n"})
    host.commit("lib", {"net.py": "NAME = 'newest'\n"})
    alike = {f"data/{number}.txt": wheels.noise(90_000).hex() + str(number) for number in range(5)}
    files = alike | {"train.py": "from lib import net\nprint(net.NAME)\n", ".gitmodules": SUBMODULE.format("../lib")}
    host.commit("paper", files, {"lib": pinned}, date="2026-12-01T12:00:00")
    answer = install(gpu_pc, host.url + "/lab/paper", "--into", tmp_path / "code", "--as-of", "today")
    assert (answer.status, answer["verification"]["project_ready"]) == (0, True), answer
    assert gpu_pc.python(tmp_path / "env", tmp_path / "code/train.py").stdout == "pinned\n"
    assert all((tmp_path / "code" / name).read_text() == text for name, text in files.items())
    assert not list(tmp_path.rglob(".torch-setup-??????"))


@pytest.mark.slow
def test_a_folder_gets_its_missing_submodules_and_one_that_is_gone_stops_nothing(gpu_pc, host, tmp_path):
    pinned = host.commit("lib", {"net.py": ""})
    listed = SUBMODULE.format(host.url + "/lab/lib") + SUBMODULE.format(host.url + "/lab/gone").replace("lib", "old")
    write(tmp_path / "paper-main/paper-main", TRAIN | {".gitmodules": listed})
    assert "lib, old" in gpu_pc("plan", "--project", tmp_path / "paper-main", "--offline").note("submodules-missing")
    answer = install(gpu_pc, tmp_path / "paper-main")
    assert answer.status == 0, answer
    assert "old could not be downloaded" in answer.note("no-such-repository")
    assert (tmp_path / "paper-main/paper-main/lib/net.py").exists()

    host.commit("paper", TRAIN | {".gitmodules": SUBMODULE.format("../lib")}, {"lib": pinned})
    git(tmp_path, "clone", "--quiet", host.url + "/lab/paper", "clone")
    assert install(gpu_pc, tmp_path / "clone").status == 0
    assert git(tmp_path / "clone", "submodule", "status").startswith(pinned)


@pytest.mark.wine
def test_on_windows_an_address_is_put_in_place_with_its_submodule_and_its_faults_named(
    windows, server, channel, host, tmp_path
):
    windows.give_gpu()
    windows.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    pinned = host.commit("lib", {"net.py": "NAME = 'pinned'\n"})
    host.commit("lib", {"net.py": "NAME = 'newest'\n"})
    train = "import torch\nfrom lib import net\nprint(net.NAME)\nif len(net.NAME) > 9:\n    import fcntl\n"
    host.commit("paper", {"train.py": train, "aux.txt": "", ".gitmodules": SUBMODULE.format("../lib")}, {"lib": pinned})
    options = ("--project", host.url + "/lab/paper", "--into", tmp_path / "论文", "--as-of", "today")
    answer = windows("install", "--prefix", tmp_path / "env", *options, "--yes")
    assert (answer.status, answer["verification"]["project_ready"]) == (0, True), answer
    assert "train.py:5 (fcntl)" in answer.note("unix-only-module")
    assert "aux.txt" in answer.note("files-left-out")
    assert windows.python(tmp_path / "env", windows.path(tmp_path / "论文/train.py")).stdout.strip() == "pinned"


def test_two_zips_of_one_name_get_a_folder_each(gpu_pc, tmp_path):
    folders = [write(tmp_path / name / "code", {f"{name}.py": "import torch"}) for name in "ab"]
    first, second = (shutil.make_archive(folder, "zip", folder) for folder in folders)
    assert install(gpu_pc, first, "--project", second, "--into", tmp_path / "both").status == 0
    assert sorted(path.parent.name for path in tmp_path.glob("both/*/*.py")) == ["code", "code-2"]
