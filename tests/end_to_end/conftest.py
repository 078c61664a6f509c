import json
import os
import tempfile
from pathlib import Path

import pytest
from support import environments, frozen_channel, wheels
from support.deletion import delete_meanwhile
from support.program import RTX_4060, Program, WindowsProgram
from support.server import Server
from support.signing import Authority
from support.ssh_server import SshServer
from support.wine import Wine


def pytest_collection_modifyitems(items):
    """The longest come first, so that no core is idle while the last one ends."""

    def is_quick(item):
        return not (item.get_closest_marker("slow") or "channel" in item.fixturenames)

    items.sort(key=lambda item: (not item.get_closest_marker("xdist_group"), is_quick(item)))


@pytest.fixture
def tmp_path(request):
    """Short, since Windows' limit on paths holds for what is installed below it. It is kept when the test fails."""
    failures = request.session.testsfailed
    folder = Path(tempfile.mkdtemp(prefix="ts"))
    yield folder
    if request.session.testsfailed == failures:
        delete_meanwhile(folder)


@pytest.fixture(scope="session")
def wine(tmp_path_factory, worker_id):
    folder, cpus = tmp_path_factory.mktemp("wine"), sorted(os.sched_getaffinity(0))
    system = Wine(folder, cpu=None if worker_id == "master" else cpus[int(worker_id.removeprefix("gw")) % len(cpus)])
    yield system
    system.close()
    delete_meanwhile(folder)


@pytest.fixture(scope="session")
def authority(tmp_path_factory, wine):
    trusted = Authority(tmp_path_factory.mktemp("authority"))
    trusted.be_trusted_by(wine)
    return trusted


@pytest.fixture(scope="session")
def channel():
    """For a test that needs a conda environment, and is not about conda-forge itself."""
    server = Server()
    yield frozen_channel.publish(server)
    server.close()


@pytest.fixture
def linux(tmp_path):
    program = Program(tmp_path)
    yield program
    program.close()


@pytest.fixture
def windows(tmp_path, wine):
    with wine.restoring_drive():
        program = WindowsProgram(tmp_path, wine)
        yield program
        program.close()


@pytest.fixture(params=["linux", pytest.param("windows", marks=pytest.mark.wine)])
def program(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=[pytest.param(0.002, id="small"), pytest.param(1, id="full-size", marks=pytest.mark.deep)])
def scale(request):
    """Of the stand-ins in support/indexes.py."""
    return request.param


@pytest.fixture
def new_server():
    servers = []
    yield lambda **options: servers.append(Server(**options)) or servers[-1]
    for each in servers:
        each.close()


@pytest.fixture
def server(new_server):
    return new_server()


@pytest.fixture
def new_lab(tmp_path):
    labs = []
    yield lambda **options: labs.append(SshServer(tmp_path / f"lab{len(labs)}", **options)) or labs[-1]
    for each in labs:
        each.close()


@pytest.fixture
def lab(new_lab, server, channel):
    """A server with a stand-in GPU, which gets stand-in wheels from `server`."""
    ssh = new_lab()
    ssh.give_gpu(RTX_4060)
    ssh.use_sources(json.dumps(wheels.publish_index(server) | {"conda": [channel]}))
    return ssh


@pytest.fixture
def gpu_pc(linux, server):
    """Linux with a stand-in GPU, and stand-in wheels on `server`."""
    linux.give_gpu()
    linux.use_sources(wheels.publish_index(server))
    return linux


@pytest.fixture
def env(gpu_pc, server):
    """A venv with torch, as someone else made it."""
    prefix = gpu_pc.folder / "their env"
    environments.make_venv(prefix)
    wanted = ("torch==2.14.1+cu126", "torchvision==0.29.1+cu126", "numpy")
    environments.uv(prefix, "--no-index", *environments.links_on(server), *wanted)
    return prefix
