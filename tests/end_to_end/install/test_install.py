"""Real Python, uv and micromamba, with stand-ins for the GPU and its wheels."""

import io
import json
import re
import shutil
import signal
import subprocess
import zipfile

import pytest
from support import wheels
from support.program import WINE, snapshot, wait_for
from support.server import Faults

MB = 1_000_000


def start(program, *options, name="env"):
    kind = [] if "--conda-channel" in options else ["--env", "venv"]
    return program.start("install", "--prefix", program.folder / name, "--yes", *kind, *options)


def assert_clean_failure(program, answer, outcome):
    assert answer.outcome == outcome, answer
    assert answer["error"]["message"]
    assert answer["error"]["next"]
    assert not (program.folder / "env").exists()
    assert not program.processes()


def test_the_gpu_path_ends_verified_and_a_second_environment_downloads_nothing(gpu_pc, server, tmp_path):
    # None of the user's settings may reach our installer.
    gpu_pc.env |= {
        "PIP_USER": "1",
        "PIP_REQUIRE_HASHES": "1",
        "UV_REQUIRE_HASHES": "1",
    }
    answer = start(gpu_pc).answer()
    assert answer.status == 0, answer
    assert (answer["build"]["torch"], answer["verification"]["devices"]) == ("2.14.1+cu126", ["Stand-in GPU"])
    assert {"matmul", "unactivated"} <= {c["id"] for c in answer["verification"]["checks"] if c["status"] == "pass"}
    assert subprocess.run([answer["python"], "-c", "import torch, torchvision, filelock"]).returncode == 0

    before = server.sent()
    assert start(gpu_pc, "--clear-cache", name="张三 & second").answer().status == 0
    assert server.sent() - before < 50_000  # uv reads some metadata
    assert not (gpu_pc.home / "cache").exists()

    assert gpu_pc("undo", "--prefix", tmp_path / "env", "--yes").codes("steps") == ["undo-install"]
    assert not (tmp_path / "env").exists()


def test_a_torch_that_cannot_use_the_gpu_fails_says_why_and_is_kept(gpu_pc):
    gpu_pc.env["STAND_IN_TORCH"] = "no-kernel"
    answer = start(gpu_pc).answer()
    assert answer.outcome == (1, "gpu-too-new-for-build")
    assert "no kernel image" in answer["verification"]["causes"][0]["evidence"]
    assert (gpu_pc.folder / "env/bin/python").exists()


@pytest.mark.slow
@pytest.mark.parametrize("metadata_first", [False, True])
def test_dependencies_come_while_torch_is_still_downloading(gpu_pc, server, metadata_first):
    wheels.publish_build(server, size=60 * MB, metadata_first=metadata_first)
    server.metadata.clear()  # as on a mirror
    server.faults = Faults(only="/torch-", crawling_offsets=range(5 * MB, 55 * MB))
    running = start(gpu_pc)
    running.wait_until((gpu_pc.home / "cache/wheels/filelock-3.0-py3-none-any.whl").exists)
    assert server.sent("/torch-") < 55 * MB
    server.faults.crawling_offsets = range(0)
    assert running.answer().status == 0


@pytest.mark.slow
def test_a_dependency_comes_from_the_next_index_when_the_first_fails(gpu_pc, server, new_server):
    empty = new_server()
    empty.pages["/simple/numpy/"] = ("numpy-" * 70_000,)  # much to send, so it is measured as the faster
    server.slow_path = "/simple/numpy/"  # or this one might end the race before the other has begun
    gpu_pc.use_sources(
        {"torch": [server.url + "/whl/{variant}"], "pypi": [empty.url + "/simple", server.url + "/simple"]}
    )
    assert start(gpu_pc).answer().status == 0
    assert any(agent.startswith("uv/") for agent in empty.traffic.agents)


@pytest.mark.slow
def test_a_dependency_goes_on_from_another_mirror_of_pypi(gpu_pc, server, new_server):
    other = new_server()
    wheels.publish_index(other)
    del other.pages["/simple/numpy/"]  # so that it ranks last
    server.faults = Faults(only="/filelock-", after=150_000, then="403")
    gpu_pc.use_sources(
        {"torch": [server.url + "/whl/{variant}"], "pypi": [other.url + "/simple", server.url + "/simple"]}
    )
    assert start(gpu_pc).answer().status == 0
    assert 0 < other.sent("/filelock-") < 250_000


def test_no_network(gpu_pc, server):
    server.close()
    assert_clean_failure(gpu_pc, start(gpu_pc).answer(), (1, "no-network"))


@pytest.mark.slow
def test_no_network_for_python_or_the_dependencies(gpu_pc):
    assert_clean_failure(gpu_pc, start(gpu_pc, "--pypi-index", "http://127.0.0.1:1").answer(), (1, "no-network"))
    assert_clean_failure(
        gpu_pc, start(gpu_pc, "--conda-channel", "http://127.0.0.1:1/c").answer(), (1, "conda-http-error")
    )


@pytest.mark.parametrize(
    ("mount", "code"),
    [(["--size", "50000000", "--tmpfs"], "disk-full"), (["--ro-bind", "/usr/games"], "folder-not-writable")],
)
def test_an_unfit_drive_is_refused_before_downloading(gpu_pc, server, mount, code):
    (gpu_pc.folder / "drive").mkdir()
    gpu_pc.command = ["bwrap", "--dev-bind", "/", "/", *mount, gpu_pc.folder / "drive", *gpu_pc.command]
    assert_clean_failure(gpu_pc, start(gpu_pc, name="drive/env").answer(), (1, code))
    assert server.sent() < 100_000, "only what the plan reads of the packages' metadata"


def test_a_folder_that_holds_files_is_left_alone(program, server):
    program.use_sources(wheels.publish_index(server))
    (program.folder / "env/lib").mkdir(parents=True)
    (program.folder / "env/lib/thesis.txt").write_text("mine")
    before = snapshot(program.folder / "env")
    assert start(program, "--conda-channel", "conda-forge").answer().outcome == (1, "folder-not-empty")
    assert program("undo", "--prefix", program.folder / "env", "--yes").outcome == (1, "nothing-to-undo")
    assert snapshot(program.folder / "env") == before


def test_a_profile_of_another_system_is_refused(gpu_pc, tmp_path):
    (tmp_path / "pc.json").write_text('{"os": "windows", "gpus": []}')
    assert_clean_failure(gpu_pc, start(gpu_pc, "--machine", tmp_path / "pc.json").answer(), (3, "wrong-os"))


def reach(step, program, server, channel="conda-forge"):
    """Starts an install, and returns while it is in the step."""

    def child_runs(word):
        return lambda: any(word in " ".join(words) for words in program.processes().values())

    held_at = {"torch": "/torch-", "dependencies": "/filelock-"}
    if step in held_at:
        server.faults = Faults(only=held_at[step], after=200_000, then="stall")
    if step == "unpack":
        wheels.publish_build(server, extra_files=20_000)
    if step == "verify":
        program.env["STAND_IN_TORCH"] = "hang"
    is_conda = step == "conda" or program.os == "windows"
    running = start(program, *(["--conda-channel", channel] if is_conda else []))
    moments = {"venv": "--without-pip", "conda": "explicit.txt", "unpack": "torch==", "verify": "elementwise"}
    running.wait_until(child_runs(moments[step]) if step in moments else lambda: server.sent(held_at[step]) >= 200_000)
    return running


@pytest.mark.parametrize(
    "step",
    [
        "venv",
        "torch",
        *(pytest.param(s, marks=pytest.mark.slow) for s in ("conda", "dependencies", "unpack", "verify")),
    ],
)
def test_cancel_at_each_step(gpu_pc, server, step):
    running = reach(step, gpu_pc, server)
    running.signal(signal.SIGINT)
    assert_clean_failure(gpu_pc, running.answer(), (130, "cancelled"))


@pytest.mark.slow
def test_what_a_kill_left_is_taken_up_again(gpu_pc, server):
    reach("verify", gpu_pc, server).kill()
    (gpu_pc.folder / "env/thesis.txt").write_text("mine")
    del gpu_pc.env["STAND_IN_TORCH"]
    assert start(gpu_pc).answer().status == 0
    assert (gpu_pc.folder / "env/thesis.txt").read_text() == "mine"


@pytest.mark.slow
def test_the_oldest_python_works_and_its_packages_come_from_any_channel(gpu_pc, server, new_server):
    wheels.publish_build(server, "cu113", "1.10.2", "0.11.3")
    answer = start(gpu_pc, "--python", "3.6", "--conda-channel", "conda-forge").answer()
    assert (answer.status, answer["build"]["torch"]) == (0, "1.10.2+cu113"), answer
    assert (gpu_pc.folder / "env/lib/python3.6/site-packages/numpy-1.26.4.dist-info").exists()

    # One mirror has only the index and another only the files, so each must stand in for the other.
    records = [json.loads(file.read_text()) for file in gpu_pc.folder.glob("env/conda-meta/*.json")]
    other = new_server()
    other.publish_conda(records, gpu_pc.home / "cache")
    other.pages.clear()
    server.publish_conda(records)
    gpu_pc.use_sources(wheels.publish_index(server) | {"conda": [other.url + "/conda", server.url + "/conda"]})
    gpu_pc.env["TORCH_SETUP_HOME"] += "-with-no-cache"
    assert gpu_pc("install", "--prefix", gpu_pc.folder / "second", "--python", "3.6", "--yes").status == 0
    assert other.sent("/linux-64/python-3.6") > 10 * MB


@pytest.mark.wine
def test_on_windows_cancel_cleans_up_then_the_gpu_path_is_verified_and_repaired(windows, wine, server, channel):
    windows.give_gpu()
    windows.use_sources(wheels.publish_index(server))
    running = reach("verify", windows, server, channel)
    running.signal(signal.SIGINT)
    assert_clean_failure(windows, running.answer(), (130, "cancelled"))
    del windows.env["STAND_IN_TORCH"]
    server.publish("/simple", *wheels.crashing_numpy())  # the newest, which must be passed over
    # Only the proxy knows this host, so micromamba and pip must be told of Windows' setting.
    with wine.proxy(server, by_script=True):
        assert start(windows, "--conda-channel", "http://mirror.invalid/conda").answer().status == 1
        sources = ["--conda-channel", channel, "--pypi-index", "http://mirror.invalid/simple"]
        answer = start(windows, *sources, name="张三 env").answer()
    assert (answer.status, answer["verification"]["devices"]) == (0, ["Stand-in GPU"]), answer
    assert any(target.startswith("http://mirror.invalid/conda/") for target in server.traffic.targets)

    # A library that a running Python has loaded cannot be replaced; afterwards it can.
    env = windows.folder / "张三 env"
    libraries = env / "Lib/site-packages/torch/lib"
    shutil.copy(windows.stand_ins / "nvml.dll", libraries / "loaded.dll")
    hold = "import ctypes, sys; ctypes.CDLL(sys.argv[1]); open('held', 'w'); sys.stdin.read()"
    command = [WINE, env / "python.exe", "-B", "-c", hold, windows.path(libraries / "loaded.dll")]
    with subprocess.Popen(command, env=windows.env, cwd=windows.cwd, stdin=subprocess.PIPE):
        wait_for((windows.cwd / "held").exists)
        (libraries / "core.dll").unlink()
        broken = snapshot(env)
        assert windows("repair", "--prefix", env, "--yes").outcome == (1, "files-in-use")
    assert windows("repair", "--prefix", env, "--yes").outcome == (0, None)
    assert windows("undo", "--prefix", env, "--yes").status == 0
    assert snapshot(env) == broken

    venv = start(windows, "--base-python", env / "python.exe", name="venv").answer()
    assert (venv.status, venv["python"]) == (0, windows.path(windows.folder / "venv/Scripts/python.exe")), venv


@pytest.mark.slow
def test_a_wheel_whose_library_was_stripped_after_its_record_was_made_is_not_damaged(gpu_pc, server):
    name, content = wheels.torch("2.14.1+cu126")
    stripped = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as before, zipfile.ZipFile(stripped, "w") as after:
        for member in before.namelist():
            data = before.read(member)
            is_record = member.endswith("/RECORD")
            after.writestr(
                member, re.sub(rb"core\.dll,.*", b"core.dll,sha256=AAAA,2552143864", data) if is_record else data
            )
    server.publish("/whl/cu126", name, stripped.getvalue())
    assert gpu_pc("verify", "--prefix", gpu_pc.install("env")).status == 0
