"""The guard on torch against uv, and in an environment that was moved or copied."""

import shutil

import pytest
from support import wheels
from support.environments import links_on, site, uv
from support.program import UV, snapshot


@pytest.fixture
def guarded(gpu_pc, server):
    server.publish("/simple", *wheels.torch("2.15.0"))
    server.publish("/simple", *wheels.wheel("greedy", "1.0", {}, ["torch>=2.15"]))
    return gpu_pc.install("张三 #1 env")


def test_uv_is_stopped_in_the_terminal_and_elsewhere_verify_names_it(gpu_pc, guarded, server):
    def uv_in_terminal():
        script = '. "$0"/.torch-setup/activate.sh && "$1" pip install --dry-run greedy --index-url "$2"'
        return gpu_pc.run("bash", "-c", script, guarded, UV, server.url + "/simple")

    shutil.rmtree(gpu_pc.home / "cache")
    refusal = uv_in_terminal()
    assert (refusal.returncode, "torch==2.14.1+cu126" in refusal.stderr) == (1, True), refusal.stderr

    settings = (guarded / "pip.conf").read_text()
    (guarded / "pip.conf").write_text("[install]\n")
    assert uv_in_terminal().returncode == 0
    (guarded / "pip.conf").write_text(settings)

    uv(guarded, "--no-index", *links_on(server), "torch==2.14.1+cpu")
    answer = gpu_pc("verify", "--prefix", guarded)
    (named,) = [check["detail"] for check in answer["checks"] if check["id"] == "guard"]
    assert answer.outcome == (1, "cpu-only-build")
    assert "2.14.1+cu126, and uv has since replaced it with 2.14.1+cpu" in named


@pytest.mark.slow
@pytest.mark.parametrize("how", ["moved", "copied"])
def test_pip_works_in_a_moved_or_copied_environment_and_repair_mends_its_launchers(gpu_pc, guarded, server, how):
    env = gpu_pc.folder / "new place"
    if how == "moved":
        guarded.rename(env)
    else:
        shutil.copytree(guarded, env, symlinks=True)

    def check_pip(*pip):
        install = [*pip, "install", "--dry-run", "--index-url", server.url + "/simple"]
        allowed = gpu_pc.run(*install, "numpy")
        assert (allowed.returncode, "new place" in allowed.stdout) == (0, True), allowed.stderr
        assert "(constraint) torch==2.14.1+cu126" in gpu_pc.run(*install, "greedy").stdout

    check_pip(env / "bin/python", "-m", "pip")
    shutil.rmtree(site(env) / "__pycache__", ignore_errors=True)
    before = snapshot(env)
    assert "launchers" in gpu_pc("verify", "--prefix", env).codes("checks")
    answer = gpu_pc("repair", "--prefix", env, "--yes")
    assert (answer.status, answer.codes("steps")) == (0, ["mend-launchers", "verify"]), answer
    assert "launchers" not in answer.codes("checks")
    assert gpu_pc("undo", "--prefix", env, "--yes").status == 0
    assert snapshot(env) == before

    assert gpu_pc("repair", "--prefix", env, "--yes").status == 0
    shutil.rmtree(guarded, ignore_errors=True)
    check_pip(env / "bin/pip")
    assert gpu_pc.run("bash", "-c", '. "$0"/bin/activate; which pip', env).stdout.strip() == str(env / "bin/pip")
    assert gpu_pc("remove", "--prefix", env, "--yes").status == 0
    assert not env.exists(), list(env.rglob("*"))
    assert not list(gpu_pc.home.glob("cache/store/*"))
