"""Exports, as a colleague installs them: with plain pip, uv and conda, and with Torch Setup on another card."""

import hashlib
import subprocess
import tomllib

import pytest
from support import environments, indexes, wheels
from support.environments import versions_in
from support.program import UV

pytestmark = pytest.mark.slow
FORMATS = ("requirements.txt", "environment.yml", "pylock.toml")
RTX_5090 = "NVIDIA GeForce RTX 5090|591.44|13 1|12 0|32607|2b8510de"


def publish_what_tempts(server):
    """A CPU torch of the same version on the usual index, as on Windows, and newer versions of the rest."""
    server.publish("/simple", *wheels.torch("2.14.1"))
    server.publish("/simple", *wheels.wheel("tqdm", "9.0", {"tqdm.py": ""}))
    server.publish("/whl/cu126", *wheels.wheel("numpy", "1.0", {"numpy.py": ""}))


def export(pc, env, name, *options):
    answer = pc("export", "--prefix", env, "--out", pc.folder / "out" / name, *options)
    assert answer.status == 0, answer
    return pc.folder / "out" / name


@pytest.fixture
def with_tqdm(server):
    server.publish("/simple", *wheels.wheel("tqdm", "4.0", {"tqdm.py": ""}))
    return ["--with", "tqdm"]


def run_plain(pc, server, *command):
    index = {"PIP_INDEX_URL": server.url + "/simple", "UV_DEFAULT_INDEX": server.url + "/simple", "UV_NO_CONFIG": "1"}
    done = subprocess.run(command, env=pc.env | index, cwd=pc.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("tool", "name"),
    [("pip", "requirements.txt"), ("uv", "requirements.txt"), ("uv", "pylock.toml"), ("conda", "environment.yml")],
)
def test_a_colleagues_own_tool_gets_the_gpu_build(gpu_pc, server, channel, with_tqdm, tool, name):
    gpu_pc.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    env, theirs = gpu_pc.folder / "env", gpu_pc.folder / "theirs"
    assert (
        gpu_pc("install", "--prefix", env, "--env", "conda" if tool == "conda" else "venv", "--yes", *with_tqdm).status
        == 0
    )
    file = export(gpu_pc, env, name)
    publish_what_tempts(server)
    if tool == "conda":
        create = ["create", "--yes", "--quiet", "--no-rc", "--override-channels", "-c", "conda-forge"]
        run_plain(
            gpu_pc,
            server,
            "micromamba",
            *create,
            "--root-prefix",
            gpu_pc.folder / "mamba",
            "--prefix",
            theirs,
            "--file",
            file,
        )
    else:
        environments.make_venv(theirs, options=())
        pip = (
            [theirs / "bin/pip", "install"]
            if tool == "pip"
            else [UV, "pip", "install", "--no-cache", "--python", theirs]
        )
        run_plain(gpu_pc, server, *pip, "--requirement" + "s" * (tool == "uv"), file)
    assert versions_in(theirs) == versions_in(env)
    assert gpu_pc("verify", "--prefix", theirs)["devices"] == ["Stand-in GPU"]


@pytest.mark.deep
def test_conda_itself_and_the_newest_pip_install_an_export(gpu_pc, server, channel, with_tqdm):
    """The test above has micromamba for conda, and a pip that is too old for a lock."""
    gpu_pc.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    env, conda, by_conda, by_pip = (gpu_pc.folder / name for name in ("env", "conda", "by-conda", "by-pip"))
    assert gpu_pc("install", "--prefix", env, "--env", "conda", "--yes", *with_tqdm).status == 0
    listing, lock = export(gpu_pc, env, "environment.yml"), export(gpu_pc, env, "pylock.toml")
    publish_what_tempts(server)
    create = ["micromamba", "create", "-qy", "--no-rc", "--override-channels", "-c", "conda-forge"]
    run_plain(gpu_pc, server, *create, "-r", gpu_pc.folder / "mamba", "-p", conda, "conda")
    gpu_pc.env["CONDA_CHANNELS"] = "conda-forge"
    run_plain(gpu_pc, server, conda / "bin/conda", "env", "create", "--quiet", "--prefix", by_conda, "--file", listing)
    run_plain(gpu_pc, server, by_conda / "bin/python", "-m", "venv", by_pip)
    run_plain(gpu_pc, server, by_conda / "bin/pip", "--python", by_pip / "bin/python", "install", "-r", lock)
    assert versions_in(by_conda) == versions_in(by_pip) == versions_in(env)


def test_each_format_gives_the_same_versions_and_on_another_card_the_nearest(program, server, channel, with_tqdm):
    program.give_gpu()
    program.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    wheels.publish_build(server, "cu126", "2.6.0", "0.21.0")
    wheels.publish_build(server, "cu128", "2.7.0", "0.22.0", kernels=indexes.KERNELS)
    wheels.publish_build(server, "cu130")
    env = program.folder / "env"
    assert program("install", "--prefix", env, "--env", "conda", "--torch", "2.6.0", "--yes", *with_tqdm).status == 0
    files = [export(program, env, name) for name in FORMATS]
    publish_what_tempts(server)

    def versions_planned(file):
        plan = program("plan", "--project", file, "--env", "conda")
        assert plan["build"]["python"] == "3.12", plan
        return {each["name"]: each["version"] for each in plan["packages"]}, plan.note("torch-moved")

    assert [versions_planned(file) for file in files] == [(versions_in(env), "")] * 3
    program.give_gpu(RTX_5090)
    moved = versions_in(env) | {"torch": "2.7.0+cu128", "torchvision": "0.22.0+cu128"}
    for versions, note in map(versions_planned, files):
        assert (versions, "it gets PyTorch 2.7.0" in note) == (moved, True)
    theirs = program.folder / "theirs"
    assert program("install", "--project", files[2], "--prefix", theirs, "--env", "conda", "--yes").status == 0
    assert versions_in(theirs) == moved


def test_no_password_and_no_path_is_in_it(linux, new_server, tmp_path):
    server, private = new_server(), new_server()
    linux.give_gpu()
    sources = wheels.publish_index(server)
    private.publish("/simple", *wheels.wheel("inhouse", "1.0", {"inhouse.py": ""}), sha256=None)
    direct = wheels.wheel("direct", "1.0", {"direct.py": ""})
    private.files[f"/files/{direct[0]}"] = direct[1]
    server.publish("/simple", *wheels.wheel("direct", "1.0", {"direct.py": "raise ImportError"}))
    index, torch = private.require_login("s3cret"), server.require_login("s3cret")
    linux.use_sources(sources | {"torch": [torch + "/whl/{variant}"], "pypi": [torch + "/simple"]})
    wheels.folder_package(tmp_path / "张三", "mine")
    (tmp_path / "requirements.txt").write_text(f"inhouse\n./张三\n{index}/files/{direct[0]}")
    env = linux.install("env", "--project", tmp_path / "requirements.txt", "--extra-index", index + "/simple")

    lacking = linux("export", "--prefix", env, "--out", "pylock.toml")
    assert (lacking.outcome, "inhouse==1.0" in lacking["error"]["message"]) == ((3, "cannot-lock"), True), lacking
    assert ("mine" in lacking.note("not-exported"), (tmp_path / "pylock.toml").exists()) == (True, False)
    for name in FORMATS:
        text = export(linux, env, name, "--extra-index", index + "/simple").read_text()
        assert [each for each in ("s3cret", str(tmp_path), "file:", "mine") if each in text] == []
        assert f"{private.url}/files/{direct[0]}" in text
    locked = {each["name"]: each for each in tomllib.loads(text)["packages"]}
    assert len(locked["inhouse"]["wheels"][0]["hashes"]["sha256"]) == 64


def test_amds_and_a_makers_wheels_are_found_on_their_pages(linux, server):
    sources = wheels.publish_index(server) | {"amd": [indexes.publish_rocm(server, "linux", 0.002)]}
    linux.use_sources(sources | {"makers": {"pyg": server.url + "/pyg"}})
    wheels.publish_build(server, "cpu", "2.8.0", "0.23.0")
    scatter = wheels.wheel("torch_scatter", "2.1.2+pt28cpu", {"torch_scatter.py": "def scatter_max(*_): pass"})
    server.files[f"/pyg/{scatter[0]}"] = scatter[1]
    server.pages["/pyg/torch-2.8.0+cpu.html"] = (f'<a href="{scatter[0].replace("+", "%2B")}">{scatter[0]}</a>',)
    graphs = linux.install("graphs", "--torch", "2.8.0", "--with", "torch-scatter")
    environments.make_venv(linux.folder / "theirs", options=())
    run_plain(linux, server, linux.folder / "theirs/bin/pip", "install", "-r", export(linux, graphs, "graphs.txt"))
    assert versions_in(linux.folder / "theirs") == versions_in(graphs)

    linux.give_pci_devices("1002:7550")
    linux.env["STAND_IN_HIP"] = "gfx1201"
    radeon = linux.install("radeon")
    lines = export(linux, radeon, "radeon.txt").read_text().splitlines()
    for name in ("torch", "rocm", "amd-torch-device-gfx1201"):
        assert f"--find-links {server.url}/rocm/whl-next/{name}/" in lines
    locked = tomllib.loads(export(linux, radeon, "pylock.toml").read_text())["packages"]
    assert {each["name"].replace("-", "_") for each in locked} >= set(versions_in(radeon))


def test_a_file_in_the_way_is_kept_and_an_unknown_name_is_refused(gpu_pc, env):
    environments.save_files(gpu_pc.folder / "out", ["requirements.txt"])
    for _ in range(2):
        export(gpu_pc, env, "requirements.txt", "--offline")
    assert sorted(each.name for each in (gpu_pc.folder / "out").iterdir()) == [
        "requirements.txt",
        "requirements.txt.old",
    ]
    assert (gpu_pc.folder / "out/requirements.txt.old").read_text() == "my own requirements.txt"
    for name in ("list.csv", "pyproject.toml", "out"):
        assert gpu_pc("export", "--prefix", env, "--out", name).outcome == (2, "unknown-format")


def test_two_archives_of_one_name_each_get_their_own_hash(gpu_pc, env, server):
    archives = {name: wheels.source_package(name)[1] for name in ("alpha", "beta")}
    for name, content in archives.items():
        server.files[f"/{name}/main.tar.gz"] = content
        environments.uv(env, f"{name} @ {server.url}/{name}/main.tar.gz")
    locked = tomllib.loads(export(gpu_pc, env, "pylock.toml").read_text())["packages"]
    hashes = {each["name"]: each["archive"]["hashes"]["sha256"] for each in locked if each["name"] in archives}
    assert hashes == {name: hashlib.sha256(content).hexdigest() for name, content in archives.items()}
