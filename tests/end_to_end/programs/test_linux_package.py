import subprocess

import pytest
from support.program import NATIVE_BUILD, ROOT

pytestmark = pytest.mark.slow


def test_the_package_installs_pytorch_with_the_checkout_hidden(gpu_pc, tmp_path):
    subprocess.run(["cpack", "-G", "DEB", "-B", tmp_path / "packages"], cwd=NATIVE_BUILD, check=True)
    (package,) = (tmp_path / "packages").glob("*.deb")
    subprocess.run(["dpkg-deb", "--extract", package, tmp_path / "root"], check=True)
    assert "libqt6widgets6" in subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    assert (tmp_path / "root/usr/bin/torch-setup-wizard").exists()

    gpu_pc.command = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", ROOT, tmp_path / "root/usr/bin/torch-setup"]
    installed = gpu_pc("install", "--env", "venv", "--prefix", tmp_path / "env", "--yes")
    assert (installed.status, installed["verification"]["devices"]) == (0, ["Stand-in GPU"]), installed
    assert next(tmp_path.glob("env/lib/*/site-packages/torch-*/INSTALLER")).read_text() == "uv"
