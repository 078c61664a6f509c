"""The user's conda, disk and editors, with real conda. Miniforge's installer and the pytorch channel are stand-ins."""

import hashlib
import json
import shutil
import struct

import pytest
from support import conda, nvidia, wheels
from support.environments import files_in
from support.program import WINDOWS_BUILD, WindowsProgram, wait_for
from support.wine import Wine

pytestmark = pytest.mark.slow


def publish_miniforge(pc, server, root):
    """It installs a real conda, from conda-forge."""
    create = f"create -y -q --no-rc -r {pc.path(pc.folder / 'mamba')} --override-channels -c conda-forge conda"
    if pc.os == "windows":
        name, content = "Miniforge3-26.3.2-3-Windows-x86_64.exe", nvidia.STAND_IN.read_bytes()
        micromamba = pc.path(WINDOWS_BUILD / "portable/micromamba/micromamba.exe")
        pc.wine.script(name, f"run|{micromamba} {create} --ssl-verify <system> --no-pyc -p {pc.path(root)}")
    else:
        name, content = "Miniforge3-26.3.2-3-Linux-x86_64.sh", f'micromamba {create} --no-pyc -p "$3"'.encode()
    server.pages["/miniforge/"] = (f'<a href="{name}">{name}</a>',)
    server.pages[f"/miniforge/{name}.sha256"] = (f"{hashlib.sha256(content).hexdigest()}  ./{name}", "text/plain")
    server.files[f"/miniforge/{name}"] = content
    return name


@pytest.fixture
def pc(program, server, channel):
    program.give_gpu()
    program.sources = wheels.publish_index(server) | {
        "conda": [channel],
        "miniforge": [server.url + "/miniforge"],
    }
    program.use_sources(program.sources)
    return program


def test_miniforge_is_added_and_its_conda_knows_the_environments(pc, server):
    root = pc.home / "envs/miniforge3"
    installer = publish_miniforge(pc, server, root)
    if pc.os == "linux":
        pc.use_sources(pc.sources | {"conda": ["conda-forge"]})  # the user's conda adds a package from there
    (pc.profile / ".condarc").write_text("channels: [defaults\n\tbroken")
    answer = pc("install", "--miniforge", "--yes")
    assert (answer.status, answer["activate"]) == (0, "conda activate pytorch"), answer
    assert answer["prefix"] == pc.path(root / "envs/pytorch")
    if pc.os == "windows":
        assert pc.wine.starts_of(installer)[0].endswith(f"JustMe /AddToPath=0 /RegisterPython=0 /D={pc.path(root)}")
    (pc.profile / ".condarc").write_text("# mine\nalways_yes: true\n")

    def run_conda(*words):
        done = pc.run(root / ("Scripts/conda.exe" if pc.os == "windows" else "bin/conda"), *words)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    # What `conda activate` evaluates. Wine's cmd cannot run conda's own batch files.
    assert answer["prefix"] in run_conda("shell.powershell", "activate", "pytorch")
    assert "2.14.1+cu126" in run_conda("list", "-n", "pytorch")
    if pc.os == "linux":
        change = json.loads(
            run_conda("install", "-n", "pytorch", "--override-channels", "-c", "conda-forge", "six", "--json")
        )
        assert "python" not in [package["name"] for package in change["actions"]["LINK"]]

    found = {each["name"]: each for each in pc("list")["environments"]}
    assert (found["base"]["kind"], found["base"]["torch"], found["base"]["ours"]) == ("conda-base", None, False)
    assert (found["pytorch"]["torch"], found["pytorch"]["ours"]) == ("2.14.1+cu126", True)
    assert pc("plan")["prefix"].endswith("pytorch-2")
    assert pc("install", "--name", "pytorch", "--yes")["steps"] == []
    assert pc("plan", "--name", "base").note("base-environment")
    assert pc("remove", "--prefix", root, "--yes").outcome == (1, "not-ours")

    # A folder elsewhere is named only when the user says so.
    elsewhere = pc("install", "--prefix", pc.folder / "roomy/second", "--add-envs-dir", "--yes")
    assert (elsewhere.status, elsewhere["activate"]) == (0, "conda activate second"), elsewhere
    assert elsewhere["prefix"] in run_conda("shell.powershell", "activate", "second")
    assert "always_yes" in (pc.profile / ".condarc").read_text()


def test_a_conda_under_a_chinese_path_gets_its_environment_on_the_roomy_drive(linux, tmp_path):
    root = tmp_path / "张三/anaconda3"
    for name in ("conda-meta/history", "bin/conda"):
        (root / name).parent.mkdir(parents=True)
        (root / name).touch()
    linux.env["CONDA_EXE"] = str(root / "bin/conda")
    (tmp_path / ".conda").write_text("not a folder")
    linux.env["HOME"] = str(tmp_path / "张三")
    answer = linux("plan")
    assert answer["prefix"] == str(linux.home / "envs/envs/pytorch")
    assert "--add-envs-dir" in answer.note("not-in-envs-dirs")
    assert linux("plan", "--add-envs-dir").codes("steps")[-1] == "add-envs-dir"


def test_conda_itself_installs_torch_from_the_channel_or_from_the_users_files(pc, server, tmp_path):
    packages = conda.torch_packages(pc.os)
    conda.publish_channel(server, "/pytorch", packages)
    pc.use_sources(pc.sources | {"conda_pytorch": [server.url + "/pytorch"]})
    answer = pc("install", "--prefix", tmp_path / "a", "--via", "conda", "--torch", "2.5.1", "--keep-mirrors", "--yes")
    assert (answer.status, answer["build"]["variant"]) == (0, "cu124"), answer
    assert (tmp_path / "a/conda-meta/pytorch-2.5.1-py3.12_cuda12.4_cudnn9_0.json").exists()
    assert server.sent("/whl/") == 0

    assert server.url in pc.python(tmp_path / "a", "-m", "pip", "config", "--site", "get", "global.index-url").stdout
    assert "conda-forge" in (tmp_path / "a/.condarc").read_text()
    assert pc("mirrors", "reset", "--prefix", tmp_path / "a")["kept"] is False
    assert server.url not in pc.python(tmp_path / "a", "-m", "pip", "config", "--site", "list").stdout
    assert not (tmp_path / "a/.condarc").exists()

    pc.use_sources(pc.sources)
    (tmp_path / "saved").mkdir()
    for name, content, _ in packages:
        (tmp_path / "saved" / name.replace(".tar.bz2", " (1).tar.bz2")).write_bytes(content)
    answer = pc("install", "--prefix", tmp_path / "b", "--source", tmp_path / "saved", "--yes")
    assert (answer.status, answer["verification"]["devices"]) == (0, ["Stand-in GPU"]), answer


@pytest.mark.wine
def test_a_32_bit_python_and_the_stores_stub_are_recognised(windows, wine):
    old, stub = wine.drive_c / "Python38-32/python.exe", wine.profile / "AppData/Local/Microsoft/WindowsApps/python.exe"
    for path in (old, stub):
        path.parent.mkdir(parents=True, exist_ok=True)
    old.write_bytes(b"MZ".ljust(0x3C, b"\0") + struct.pack("<I4sH", 0x40, b"PE", 0x14C))
    shutil.copy(nvidia.STAND_IN, stub)
    wine.script("python.exe", "exit|9009")
    wine.set_registry(
        r"HKCU\Software\Python\PythonCore\3.8-32\InstallPath", ExecutablePath=r"C:\Python38-32\python.exe"
    )
    windows.env["WINEPATH"] = windows.path(stub.parent)
    try:
        found = {each["name"]: each for each in windows("list")["environments"]}
        assert (found["Python38-32"]["bits"], found["WindowsApps"]["kind"]) == (32, "store-stub")
        for python, code in ((old, "python-32-bit"), (stub, "store-python-stub")):
            assert windows("install", "--base-python", python, "--yes").outcome == (3, code)
    finally:
        wine.delete_registry(r"HKCU\Software\Python\PythonCore")


@pytest.fixture
def cramped(tmp_path):
    wine = Wine(tmp_path / "wine", user="张三", small_system_drive=True)
    (tmp_path / "d").mkdir()
    (tmp_path / "wine/dosdevices/d:").symlink_to(tmp_path / "d")
    wine.set_registry(r"HKLM\Software\Wine\Drives", **{"d:": "hd"})
    program = WindowsProgram(tmp_path, wine)
    wine.hide_host_drive()
    del program.env["TORCH_SETUP_HOME"]
    yield program
    wine.close()


@pytest.mark.wine
def test_a_full_c_and_a_chinese_user_end_with_terminal_kernel_and_editor(cramped, server, tmp_path, channel):
    pc, wine = cramped, cramped.wine
    pc.give_gpu()
    pc.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    server.publish("/simple", *wheels.wheel("ipykernel", "7.0", {}))
    editor = wine.profile / "AppData/Local/Programs/Microsoft VS Code/Code.exe"
    editor.parent.mkdir(parents=True)
    shutil.copy(nvidia.STAND_IN, editor)
    wine.script("Code.exe")
    wine.fill_system_drive(leaving=2_000_000)

    newest = tmp_path / "d/999.99-driver.exe"
    newest.write_bytes(b"MZ")
    smi = pc.env["STAND_IN_SMI"]
    pc.env["STAND_IN_SMI"] = "NVIDIA GeForce RTX 4060|391.35|9 1|8 9|8188|288210de"
    no_room = pc("install", "--driver-file", newest, "--yes")
    assert (no_room.outcome, "drive C:" in no_room["error"]["message"]) == ((1, "disk-full"), True), no_room
    pc.env["STAND_IN_SMI"] = smi
    refused = pc("install", "--prefix", r"D:\100%\env", "--yes")
    assert (refused.outcome, r"D:\TorchSetup\pytorch" in refused["error"]["next"]) == ((1, "bad-folder-name"), True)
    answer = pc("install", "--kernel", "--yes")
    assert (answer.status, answer["prefix"]) == (0, r"D:\TorchSetup\pytorch"), answer
    env = tmp_path / "d/TorchSetup/pytorch"
    assert pc("verify", "--prefix", answer["prefix"])["ok"]

    shortcut = (
        wine.profile / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/PyTorch/PyTorch Terminal (pytorch).lnk"
    )
    kernel = wine.profile / "AppData/Roaming/jupyter/kernels/torch-setup-pytorch/kernel.json"
    registry = r"HKCU\Software\Python\TorchSetup\pytorch\InstallPath"
    assert json.loads(kernel.read_text())["argv"][0] == answer["python"]
    assert answer["python"] in pc.run("reg", "query", registry).stdout
    assert answer["prefix"] in (wine.profile / ".conda/environments.txt").read_text()

    # A real activation script of the environment's tells that the terminal has opened, and with which Python.
    (env / "etc/conda/activate.d").mkdir(parents=True, exist_ok=True)
    (env / "etc/conda/activate.d/tell.bat").write_text(
        'python -c "import torch; print(torch.__file__)" >>D:\\opened.txt\r\n'
    )
    shutil.copy(shortcut, tmp_path / "d/terminal.lnk")  # Wine cannot start one from a Chinese folder
    pc.launch("start", r"D:\terminal.lnk")
    opened = tmp_path / "d/opened.txt"
    wait_for(lambda: opened.exists() and opened.read_text().count(answer["prefix"]) == 1, 60)
    assert pc("open", "terminal", "--prefix", answer["prefix"]).status == 0
    wait_for(lambda: opened.read_text().count(answer["prefix"]) == 2, 60)

    assert pc("open", "vscode", "--prefix", answer["prefix"], "--project", "D:\\").status == 0
    wait_for(lambda: wine.starts_of("Code.exe"), 30)
    pycharm = pc("open", "pycharm", "--prefix", answer["prefix"])
    assert (pycharm.outcome, "(not Conda)" in pycharm["instructions"][2]) == ((1, "editor-not-found"), True)

    (env / "thesis.txt").write_text("mine")
    assert pc("remove", "--prefix", answer["prefix"], "--yes").note("files-kept")
    assert set(files_in(env)) == {env / "thesis.txt", env / "etc/conda/activate.d/tell.bat"}
    assert {path.name for path in env.iterdir()} == {"thesis.txt", "etc"}
    assert (shortcut.exists(), kernel.exists(), pc.run("reg", "query", registry).returncode) == (False, False, 1)
    assert answer["prefix"] not in (wine.profile / ".conda/environments.txt").read_text()
