"""A package stays with its origin. `acme` is the user's own, and the public index has a namesake."""

import hashlib
import subprocess

import pytest
from support import wheels
from support.commands import add, both_installers
from support.environments import publish, site, uv, versions_in, write
from support.program import snapshot

pytestmark = pytest.mark.slow
SECRET = "s3cretT0ken4f9a8b7c6d5e4f3a2b1c"


@pytest.fixture
def lab(gpu_pc, server, new_server):
    lab = new_server()
    lab.missing_status = server.missing_status = 404
    publish(lab, "acme", source="V = 'own'")
    for version in ("1.0", "9.0"):
        publish(server, "acme", version, source="V = 'public'")
    publish(server, "plugin", requires=["acme>=2"])
    return lab


def acme_in(pc, env):
    return pc.python(env, "-c", "import acme; print(acme.V)").stdout.strip()


def set_pip(pc, line):
    write(pc.folder, {".config/pip/pip.conf": f"[global]\n{line}\n"})


def install_project(pc, env, files, *words):
    return pc("install", "--prefix", env, "--project", write(pc.folder / "repo", files), "--yes", *words)


def own_file(pc):
    name, content = wheels.wheel("acme", "1.0", {"acme.py": "V = 'own'"})
    return write(pc.folder / "我的 files, old", {name: content}) / name


@pytest.mark.parametrize("setting", ["index-url", "extra-index-url"])
@pytest.mark.parametrize("status", [401, 503])
def test_a_private_index_that_fails_stops_the_change(gpu_pc, env, lab, setting, status):
    set_pip(gpu_pc, f"{setting} = {lab.url}/simple")
    lab.replies["/simple"] = (status, "No")
    before = snapshot(env)
    answer = add(gpu_pc, env, "acme")
    assert (answer.outcome, snapshot(env)) == ((1, "origin-unreachable"), before), answer


def test_the_public_index_does_not_stand_in_for_one_that_lacks_a_package(gpu_pc, env, lab):
    set_pip(gpu_pc, f"index-url = {lab.url}/simple")
    answer = add(gpu_pc, env, "acme", "plugin")
    assert (answer.status != 0, acme_in(gpu_pc, env) in ("own", "")) == (True, True), answer
    assert "plugin" not in versions_in(env)


@both_installers
@pytest.mark.parametrize("way", ["pip.conf", "the environment's pip.conf", "extra in pip.conf", "--extra-index"])
def test_a_private_index_keeps_its_names(gpu_pc, env, lab, way, installer):
    index, options = f"{lab.url}/simple", ["--installer", installer]
    if way == "pip.conf":
        set_pip(gpu_pc, f"index-url = {index}")
    elif way == "extra in pip.conf":
        set_pip(gpu_pc, f"extra-index-url = {index}")
    elif way == "--extra-index":
        options += [way, index]
    else:
        write(env, {"pip.conf": f"[global]\nindex-url = {index}\n"})
    answer = add(gpu_pc, env, "acme", *options)
    assert (answer.status, acme_in(gpu_pc, env)) == (0, "own"), answer


@both_installers
@pytest.mark.parametrize("is_right", [True, False])
def test_a_lock_gives_its_own_file_or_nothing(gpu_pc, env, lab, installer, is_right):
    path = "/simple/acme-1.0-py3-none-any.whl"
    sha256 = hashlib.sha256(lab.files[path]).hexdigest() if is_right else "0" * 64
    lock = 'lock-version = "1.0"\ncreated-by = "test"\n[[packages]]\nname = "acme"\nversion = "1.0"\n'
    lock += f'wheels = [{{url = "{lab.url}{path}", hashes = {{sha256 = "{sha256}"}}}}]\n'
    answer = install_project(gpu_pc, env, {"pylock.toml": lock}, "--installer", installer)
    assert (answer.status == 0, acme_in(gpu_pc, env)) == (is_right, "own" if is_right else ""), answer


@pytest.mark.parametrize("origin", ["file", "index"])
def test_no_export_or_clone_names_the_public_file(gpu_pc, env, lab, server, origin):
    if origin == "file":
        uv(env, own_file(gpu_pc))
    else:
        assert add(gpu_pc, env, "acme", "--extra-index", f"{lab.url}/simple").status == 0
    answer = gpu_pc("export", "--prefix", env, "--out", gpu_pc.folder / "pylock.toml", "--yes")
    assert answer.status == 0, answer
    public = hashlib.sha256(server.files["/simple/acme-1.0-py3-none-any.whl"]).hexdigest()
    assert public not in (gpu_pc.folder / "pylock.toml").read_text()
    copy = gpu_pc.folder / "copy"
    answer = gpu_pc("clone", "--prefix", env, "--out", copy, "--python", "3.11", "--yes")
    assert (answer.status, acme_in(gpu_pc, copy)) == (0, "own"), answer


def make_own(pc, env, lab, origin):
    if origin == "file":
        assert add(pc, env, own_file(pc)).status == 0
    elif origin == "index":
        assert add(pc, env, "acme", "--extra-index", f"{lab.url}/simple").status == 0
    else:
        metadata = "Metadata-Version: 2.1\nName: acme\nVersion: 1.0\n"
        folder = write(pc.folder / "acme", {"acme.py": "V = 'own'", "acme.egg-info/PKG-INFO": metadata})
        write(site(env), {"acme.egg-link": f"{folder}\n.", "easy-install.pth": f"{folder}\n"})


@both_installers
@pytest.mark.parametrize("origin", ["file", "index", "develop"])
def test_add_never_replaces_the_users_own_package(gpu_pc, env, lab, origin, installer):
    make_own(gpu_pc, env, lab, origin)
    answer = add(gpu_pc, env, "plugin", "--installer", installer)
    assert (answer.status != 0, acme_in(gpu_pc, env), "acme" in answer.stderr) == (True, "own", True), answer


@pytest.mark.parametrize("origin", ["file", "index"])
def test_repair_mends_a_package_from_its_origin(gpu_pc, env, lab, origin):
    make_own(gpu_pc, env, lab, origin)
    (site(env) / "acme.py").unlink()
    repo = write(gpu_pc.folder / "repo", {"requirements.txt": "acme\n", "train.py": "import acme\n"})
    answer = gpu_pc("repair", "--prefix", env, "--project", repo, "--yes")
    assert (answer.status, acme_in(gpu_pc, env)) == (0, "own"), answer


def test_a_developed_package_is_seen_by_verify_and_export(gpu_pc, env, lab):
    make_own(gpu_pc, env, lab, "develop")
    repo = write(gpu_pc.folder / "repo", {"requirements.txt": "acme\n", "train.py": "import acme\n"})
    assert gpu_pc("verify", "--prefix", env, "--project", repo).status == 0
    answer = gpu_pc("export", "--prefix", env, "--out", gpu_pc.folder / "requirements.txt", "--yes")
    text = (gpu_pc.folder / "requirements.txt").read_text()
    assert ("acme==" in text, "acme" in text + answer.stderr) == (False, True), answer


@both_installers
@pytest.mark.parametrize("way", ["project", "name and address", "address"])
def test_a_fork_replaces_the_public_package_once(gpu_pc, env, lab, way, installer):
    assert add(gpu_pc, env, "acme==1.0").status == 0
    address = f"{lab.url}/simple/acme-1.0-py3-none-any.whl"

    def ask():
        if way == "project":
            return install_project(gpu_pc, env, {"requirements.txt": f"acme @ {address}"}, "--installer", installer)
        return add(gpu_pc, env, address if way == "address" else f"acme @ {address}", "--installer", installer)

    answer = ask()
    assert (answer.status, acme_in(gpu_pc, env)) == (0, "own"), answer
    again = ask()
    assert (again.status, again["steps"]) == (0, []), again


def test_a_fork_in_git_replaces_the_public_package(gpu_pc, env, lab):
    assert add(gpu_pc, env, "acme==1.0").status == 0
    fork = gpu_pc.folder / "fork"
    wheels.folder_package(fork, "acme")
    git = "git init -q && git add . && git -c user.name=t -c user.email=t@localhost commit -qm t"
    subprocess.run(git, shell=True, cwd=fork, check=True)
    answer = install_project(gpu_pc, env, {"requirements.txt": f"acme @ git+file://{fork}"})
    assert (answer.status, (site(env) / "acme.py").read_text()) == (0, ""), answer


@both_installers
def test_a_variable_is_expanded_and_its_secret_is_written_nowhere(gpu_pc, env, lab, installer):
    lab.require_login(SECRET)
    files = {"requirements.txt": f"--extra-index-url {lab.url.replace('//', '//lab:${TOKEN}@')}/simple\nacme\n"}
    assert install_project(gpu_pc, env, files).outcome[1] == "variable-not-set"
    gpu_pc.env["TOKEN"] = "wrong"
    assert install_project(gpu_pc, env, files).outcome == (1, "origin-unreachable")
    gpu_pc.env["TOKEN"] = SECRET
    running = gpu_pc.start(
        "install", "--prefix", env, "--project", gpu_pc.folder / "repo", "--yes", "--installer", installer
    )
    words = set()
    while running.process.poll() is None:
        words |= {word for command in gpu_pc.processes().values() for word in command}
    answer = running.answer()
    assert (answer.status, acme_in(gpu_pc, env)) == (0, "own"), answer
    assert not [word for word in words if SECRET in word]
    assert not files_holding(SECRET, gpu_pc.folder)


def files_holding(text, folder):
    return [path for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


def test_a_token_in_a_path_reaches_no_log_report_or_export(gpu_pc, env, lab):
    lab.publish(f"/{SECRET}/simple", *wheels.wheel("acme", "1.0", {"acme.py": "V = 'own'"}))
    set_pip(gpu_pc, f"extra-index-url = {lab.url}/{SECRET}/simple")
    answer = add(gpu_pc, env, "acme")
    assert (answer.status, acme_in(gpu_pc, env)) == (0, "own"), answer
    for name in ("pylock.toml", "requirements.txt"):
        assert gpu_pc("export", "--prefix", env, "--out", gpu_pc.folder / name, "--yes").status == 0
    assert gpu_pc("verify", "--prefix", env, "--report", gpu_pc.folder / "report.txt").status == 0
    assert files_holding(SECRET, gpu_pc.folder) == [gpu_pc.folder / ".config/pip/pip.conf"]


def test_an_export_names_the_mirror_that_served_torch(gpu_pc, server, new_server):
    dead = new_server()
    dead.close()
    mirrors = [each.url + "/whl/{variant}" for each in (dead, server)]
    gpu_pc.use_sources({"format": 1, "torch": mirrors, "pypi": [server.url + "/simple"]})
    file = gpu_pc.folder / "requirements.txt"
    assert gpu_pc("export", "--prefix", gpu_pc.install("env"), "--out", file, "--yes").status == 0
    assert (f"{server.url}/whl" in file.read_text(), dead.url in file.read_text()) == (True, False)


@pytest.mark.wine
@both_installers
def test_origins_hold_on_windows(windows, server, new_server, channel, installer):
    windows.give_gpu()
    windows.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    lab, env, way = new_server(), windows.folder / "env", ["--installer", installer]
    lab.missing_status = server.missing_status = 404
    publish(lab, "acme", source="V = 'own'")
    publish(server, "acme", "9.0", source="V = 'public'")
    publish(server, "plugin", requires=["acme>=2"])
    lab.require_login(SECRET)
    windows.env["TOKEN"] = SECRET
    files = {"requirements.txt": f"--extra-index-url {lab.url.replace('//', '//lab:${TOKEN}@')}/simple\nacme\n"}
    answer = install_project(windows, env, files, *way)
    assert (answer.status, acme_in(windows, env)) == (0, "own"), answer
    answer = add(windows, env, "plugin", *way)
    assert (answer.status != 0, acme_in(windows, env)) == (True, "own"), answer

    name, content = wheels.wheel("acme", "1.0", {"acme.py": "V = 'fork'"})
    answer = add(windows, env, write(windows.folder / "我的 files", {name: content}) / name, *way)
    assert (answer.status, acme_in(windows, env)) == (0, "fork"), answer
    (site(env) / "acme.py").unlink()
    repo = write(windows.folder / "other", {"requirements.txt": "acme\n", "train.py": "import acme\n"})
    answer = windows("repair", "--prefix", env, "--project", repo, "--yes", *way)
    assert (answer.status, acme_in(windows, env)) == (0, "fork"), answer
    assert not files_holding(SECRET, windows.home)
