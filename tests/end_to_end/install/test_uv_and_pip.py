"""uv and pip as the engine. Both are real, and both must pass the same tests."""

import re
import shutil

import pytest
from support import wheels
from support.environments import links_on, make_venv, site, uv
from support.program import NATIVE_BUILD, UV, snapshot

MB = 1_000_000


@pytest.fixture(params=["uv", pytest.param("pip", marks=pytest.mark.slow)])
def installer(request):
    return ["--installer", request.param]


def installer_of_torch(env):
    return next(site(env).glob("torch-*.dist-info/INSTALLER")).read_text().strip()


def test_the_result_is_an_ordinary_environment_also_where_addresses_redirect(gpu_pc, server, installer):
    wheels.publish_build(server, size=40 * MB)
    server.publish("/simple", *wheels.wheel("plain", "1.0", {"plain.py": ""}, ["torch", "fromsource", "either"]))
    server.publish("/simple", *wheels.source_package("fromsource"))
    server.publish("/simple", *wheels.wheel("either", "1.0", {}))
    server.publish("/simple", *wheels.source_package("either", "2.0"))
    name, content = wheels.wheel("model", "3.0", {"model.py": ""})
    server.files[f"/releases/{name}"] = content
    server.redirects_files = True
    (gpu_pc.folder / "requirements.txt").write_text(f"plain\nmodel @ {server.url}/releases/{name}")
    env = gpu_pc.install("env", "--project", gpu_pc.folder / "requirements.txt", *installer)
    assert installer_of_torch(env) == installer[1]
    assert server.sent("/torch-") < 45 * MB
    assert gpu_pc.run(env / "bin/pip", "freeze").stdout.split() == [
        "either==1.0",
        "filelock==3.0",
        "fromsource==1.0",
        "model==3.0",
        "numpy==2.1.0",
        "plain==1.0",
        "torch==2.14.1+cu126",
        "torchvision==0.29.1+cu126",
    ]
    assert not (env / ".lock").exists()


def test_each_package_that_is_left_out_has_its_reason(gpu_pc, env, server, installer):
    server.publish("/simple", *wheels.wheel("greedy", "1.0", {}, ["numpy<2", "numpy>2"]))
    server.publish("/simple", "foreign-1.0-cp311-cp311-win_amd64.whl", b"")
    answer = gpu_pc("install", "--prefix", env, "--with", "absent foreign greedy", "--yes", *installer)
    assert answer.outcome == (1, "packages-failed"), answer
    reasons = {each["requirement"]: each["reason"] for each in answer["failed_packages"]}
    assert "absent was not found" in reasons["absent"]
    # pip does not tell a missing wheel from a missing package.
    assert reasons["foreign"].startswith({"uv": "foreign has no wheel", "pip": "foreign was not found"}[installer[1]])
    assert "numpy" in reasons["greedy"]


def test_an_environment_with_no_pip_is_repaired_and_what_it_has_is_kept(gpu_pc, server, tmp_path, installer):
    env = tmp_path / "env"
    make_venv(env, (), with_pip=False)
    uv(env, "--no-index", *links_on(server), "torch==2.14.1+cpu", "numpy==1.26.4")
    before = snapshot(env)
    answer = gpu_pc("repair", "--prefix", env, "--yes", *installer)
    assert (answer.status, installer_of_torch(env)) == (0, installer[1]), answer
    assert sorted(info.stem for info in site(env).glob("*.dist-info")) == [
        "filelock-3.0",
        "numpy-1.26.4",
        "torch-2.14.1+cu126",
    ]
    assert gpu_pc("undo", "--prefix", env, "--yes").status == 0
    assert snapshot(env) == before


@pytest.mark.slow
def test_a_very_old_pip_is_no_obstacle_and_stays(gpu_pc, server, tmp_path, installer):
    env = tmp_path / "env"
    make_venv(env, (), with_pip=False)
    uv(env, "--system-certs", "pip==20.1.1")
    uv(env, "--no-index", *links_on(server), "torch==2.14.1+cpu", "numpy")
    # From the real index, which is also where a newer pip then comes from.
    answer = gpu_pc("repair", "--prefix", env, "--with", "six", "--pypi-index", "pypi", "--yes", *installer)
    assert answer.status == 0, answer
    assert (site(env) / "six.py").exists()
    assert [info.stem for info in site(env).glob("pip-*")] == ["pip-20.1.1"]


def test_the_index_in_pips_settings_and_an_extra_one_work_with_passwords(linux, server, new_server, installer):
    wheels.publish_index(server)
    server.publish("/simple", *wheels.wheel("private", "1.0", {"private.py": "OURS = 1"}))
    server.slow_path = "/simple/numpy/"  # it loses the race between the indexes
    public, extra = new_server(), new_server()
    wheels.publish_index(public)
    public.publish("/simple", *wheels.wheel("private", "9.0", {"private.py": ""}))
    extra.publish("/simple", *wheels.wheel("course", "1.0", {"course.py": ""}))
    own, further = server.require_login("s3cret@/ 1"), extra.require_login("s3cret-2")
    (linux.folder / ".config/pip").mkdir(parents=True)
    (linux.folder / ".config/pip/pip.conf").write_text(f"# 镜像\r\n[global]\r\nindex_url = {own}/simple/\r\n")
    linux.give_gpu()
    linux.use_sources({"torch": [own + "/whl/{variant}"], "pypi": [public.url + "/simple"]})
    env, wanted = linux.folder / "env", ["--with", "private course", "--extra-index", further + "/simple"]
    answer = linux("install", "--env", "venv", "--prefix", env, "--yes", *wanted, *installer)
    assert answer.status == 0, answer
    assert linux.python(env, "-c", "import course; from private import OURS").returncode == 0
    written = [
        *linux.home.glob("logs/*"),
        *linux.folder.glob("*.err"),
        *linux.folder.glob("*.out"),
        *env.rglob("*.json"),
    ]
    assert not [path for path in written if "s3cret" in path.read_text()]


@pytest.mark.parametrize("fault", ["is down", "lacks filelock"])
def test_the_index_in_pips_settings_gives_way_only_when_the_user_says_so(gpu_pc, server, new_server, fault):
    own = new_server()
    own.publish("/simple", *wheels.wheel("numpy", "2.1.0", {}))
    own.publish("/simple", *wheels.wheel("private", "1.0", {"private.py": ""}))
    server.publish("/simple", *wheels.wheel("private", "9.0", {"private.py": ""}))
    (gpu_pc.folder / ".config/pip").mkdir(parents=True)
    (gpu_pc.folder / ".config/pip/pip.conf").write_text(f"[global]\nindex-url = {own.url}/simple\n")
    env = gpu_pc.folder / "env"
    wanted = ["--env", "venv", "--prefix", env, "--with", "private"]
    if fault == "is down":
        own.close()
    refused = gpu_pc("install", *wanted, "--yes")
    assert (refused.status != 0, env.exists(), "--pypi-index pypi" in refused.stderr) == (True, False, True), refused
    answer = gpu_pc("install", *wanted, "--pypi-index", f"{server.url}/simple", "--yes")
    assert answer.status == 0, answer


def test_a_bad_extra_index_or_installer_is_refused(gpu_pc):
    assert gpu_pc("plan", "--extra-index", "lab index").outcome == (2, "bad-source")
    assert gpu_pc("plan", "--installer", "poetry").outcome == (2, "wrong-usage")


@pytest.mark.slow
def test_a_bundle_is_solved_for_another_system_and_python(gpu_pc, server, channel, tmp_path, installer):
    markers = {
        "old": 'python_version < "3.12"',
        "new": 'python_version >= "3.12"',
        "onwindows": 'os_name == "nt"',
        "onlinux": 'platform_system == "Linux"',
        "more": 'extra == "all"',
    }
    server.publish("/simple", *wheels.wheel("course", "1.0", {}, [f"{name}; {text}" for name, text in markers.items()]))
    for name in markers:
        server.publish("/simple", *wheels.wheel(name, "1.0", {}))
    for name in ("files.txt", "torch-setup-wizard.exe"):
        (tmp_path / name).write_text("torch-setup-wizard.exe")
    wishes = ["--card", "RTX 4060", "--torch", "2.14.1+cu126", "--python", "3.11", "--with", "course[all]"]
    made = gpu_pc(
        "bundle", *wishes, "--conda-channel", channel, "--app", tmp_path, "--out", tmp_path / "out", *installer
    )
    assert made.status == 0, made
    projects = {wheel.name.split("-")[0] for wheel in tmp_path.glob("out/wheels/*")}
    assert projects == {"torch", "torchvision", "numpy", "filelock", "course", "old", "onwindows", "more"}


# What uv does under an antivirus program, in the words of its users' reports.
HELD = (
    "echo 'error: Failed to install: x.whl\n  cause: failed to rename file: Access is denied. (os error 5)' >&2; exit 2"
)
INTERFERENCE = {
    "held once": (f'[ -e "$0.once" ] || {{ touch "$0.once"; {HELD}; }}; exec "{UV}" "$@"', "uv"),
    "held always": (HELD, "pip"),
    # pip makes the plan, and uv can still unpack it.
    "ended while solving": (f'[[ $* != *compile* ]] || kill -9 $$; exec "{UV}" "$@"', "uv"),
    "removed": (None, "pip"),
}


@pytest.mark.slow
@pytest.mark.parametrize("how", INTERFERENCE)
def test_pip_takes_over_with_a_note_when_uv_keeps_failing(gpu_pc, tmp_path, how):
    script, expected = INTERFERENCE[how]
    (tmp_path / "app/uv").mkdir(parents=True)
    gpu_pc.command = [shutil.copy(NATIVE_BUILD / "bin/torch-setup", tmp_path / "app")]
    if script:
        (tmp_path / "app/uv/uv").write_text(f"#!/bin/bash\n{script}\n")
        (tmp_path / "app/uv/uv").chmod(0o755)
    answer = gpu_pc("install", "--env", "venv", "--prefix", tmp_path / "env", "--yes")
    assert (answer.status, installer_of_torch(tmp_path / "env")) == (0, expected), answer
    assert answer.codes("notes").count("uv-replaced-by-pip") == (how != "held once")


@pytest.mark.slow
def test_progress_never_goes_back_shows_a_build_and_calls_nothing_cached_a_download(gpu_pc, server, tmp_path):
    wheels.publish_build(server, size=5 * MB)
    server.publish("/simple", *wheels.source_package("slow", seconds=3))
    server.faults.connection_rate, server.faults.link_rate = 0, 1.5 * MB
    install = ["install", "--env", "venv", "--yes", "--prefix"]
    first = gpu_pc(*install, tmp_path / "first", "--with", "slow").stderr
    percents = [int(number) for number in re.findall(r"^  (\d+)%", first, re.MULTILINE)]
    assert (len(percents) > 1, percents) == (True, sorted(percents)), first
    assert "slow from its source code (0:" in first or "packages are needed (0:" in first, first
    second = gpu_pc(*install, tmp_path / "second").stderr
    assert ("Downloads:" in second, "Already on this computer: 5" in second) == (False, True), second


def test_adding_a_package_starts_torch_once_unless_something_has_changed(gpu_pc, server, tmp_path):
    for name in ("one", "two", "three"):
        server.publish("/simple", *wheels.wheel(name, "1.0", {f"{name}.py": ""}))
    env, log = gpu_pc.install("env"), tmp_path / "imports"
    gpu_pc.env["STAND_IN_IMPORTS"] = str(log)

    def add(name):
        log.write_text("")
        return gpu_pc("install", "--prefix", env, "--with", name, "--yes"), log.read_text().count("import")

    added, imports = add("one")
    assert (added.status, added["verification"]["devices"], imports) == (0, ["Stand-in GPU"], 1), added
    again, _ = add("one")
    assert (again["steps"], again["verification"]["devices"]) == ([], ["Stand-in GPU"])
    (site(env) / "torch/lib/core.dll").unlink()
    mended, _ = add("two")
    assert (mended.status, "replace-torch" in mended.codes("steps")) == (0, True), mended
    gpu_pc.env["STAND_IN_TORCH"] = "wrong"
    assert add("three")[0].outcome == (1, "repair-did-not-help")
    assert not (site(env) / "three.py").exists()
