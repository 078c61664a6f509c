"""The one Linux file, on a real glibc 2.17 with nothing else installed."""

import shutil
import subprocess
import tarfile
import zipfile

import pytest
from support import wheels
from support.environments import publish, write
from support.program import LINUX_BUILD
from support.ssh_server import old_system

pytestmark = pytest.mark.portable


@pytest.fixture
def one_file():
    (path,) = LINUX_BUILD.glob("torch-setup-*-linux-x64")
    return path


@pytest.fixture
def old_lab(new_lab, linux):
    linux.env["TORCH_SETUP_LINUX_PROGRAM"] = str(LINUX_BUILD / "torch-setup")
    lab = new_lab()
    lab.cut_network(is_old=True)
    return lab


def offer_old_and_new(linux, server, channel):
    """Each newest version needs a newer glibc."""
    wheels.publish_build(server, "cpu", "2.6.0", "0.21.0")
    for version, glibc in {"1.0": "manylinux2014", "2.0": "manylinux_2_28"}.items():
        name, content = wheels.wheel("fast", version, {"fast.py": f"version = {version}"})
        server.publish("/simple", name.replace("-any.whl", f"-{glibc}_x86_64.whl"), content)
    linux.use_sources(wheels.publish_index(server) | {"conda": [channel]})


def test_it_installs_by_itself_with_the_tools_that_it_carries(linux, server, channel, one_file, tmp_path):
    offer_old_and_new(linux, server, channel)
    old_system(tmp_path / "old")
    linux.sandbox = ["bwrap", "--bind", tmp_path / "old", "/", "--dev", "/dev", "--proc", "/proc"]
    linux.sandbox += ["--bind", tmp_path, tmp_path]
    linux.sandbox += ["--ro-bind", "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"]
    linux.command = [shutil.copy(one_file, tmp_path)]
    linux.env["PATH"] = "/bin"
    answer = linux("install", "--with", "fast", "--prefix", tmp_path / "env", "--yes")
    assert (answer.status, answer["build"]["torch"]) == (0, "2.6.0+cpu"), answer
    assert "glibc 2.17" in answer.note("glibc-holds-back")
    assert (tmp_path / "env/conda-meta").is_dir()
    assert next(tmp_path.glob("env/lib/*/site-packages/fast-1.0*/INSTALLER")).read_text() == "uv"


def test_it_is_small_and_can_be_linked_again(one_file, tmp_path):
    assert one_file.stat().st_size <= 50_000_000
    assert {"licenses/openssl.txt", "licenses/qt/LGPL-3.0-only.txt"} <= set(zipfile.ZipFile(one_file).namelist())
    with tarfile.open(f"{one_file}-relink.tar.gz") as kit:
        kit.extractall(tmp_path)
    subprocess.run(
        ["sh", "-c", "CXX=$linux_compiler/bin/x86_64-conda-linux-gnu-g++ sh link.sh"],
        cwd=tmp_path / "relink",
        check=True,
    )
    assert subprocess.check_output([tmp_path / "relink/torch-setup", "--version"]).startswith(b"Torch Setup")


def test_it_finds_the_certificates_of_another_distribution(linux, one_file, tmp_path):
    linux.command = [one_file]
    linux.env.pop("SSL_CERT_FILE", None)
    plan = ["plan", "--variant", "cpu", "--torch", "2.6.0", "--source", "pypi", "--links"]
    hidden = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", "/etc", "--ro-bind", "/etc/hosts", "/etc/hosts"]
    hidden += ["--ro-bind", "/etc/resolv.conf", "/etc/resolv.conf"]
    linux.sandbox = hidden
    assert linux(*plan).status != 0
    linux.sandbox = [*hidden, "--ro-bind", "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"]
    assert linux(*plan).status == 0


def test_an_old_server_with_no_network_gets_what_it_can_load(linux, old_lab, server, channel, tmp_path):
    offer_old_and_new(linux, server, channel)
    publish(server, "tqdm")
    paper = write(
        tmp_path / "paper", {"train.py": "import torch, fast\nprint(fast.version)", "requirements.txt": "fast"}
    )
    there = ["--project", paper, "--ssh", "lab", "--ssh-config", old_lab.config]
    answer = linux("install", *there, "--yes")
    assert (answer.status, answer["build"]["torch"]) == (0, "2.6.0+cpu"), answer
    assert linux.run(*linux.command, "run", *there, "--", "python", "train.py").stdout == "1.0\n"


@pytest.mark.deep
def test_real_torch_computes_on_an_old_server_with_no_network(linux, old_lab, tmp_path):
    linux.use_sources({"format": 1, "torch": ["pypi"], "pypi": ["pypi"], "conda": ["conda-forge"]})
    paper = write(tmp_path / "paper", {"train.py": "import torch\nprint(int(torch.ones(3, 3).sum()))"})
    there = ["--project", paper, "--ssh", "lab", "--ssh-config", old_lab.config]
    answer = linux("install", *there, "--yes")
    assert (answer.status, answer["build"]["torch"], answer["verification"]["ok"]) == (0, "2.6.0", True), answer
    assert linux.run(*linux.command, "run", *there, "--", "python", "train.py").stdout == "9\n"
