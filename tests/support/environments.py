"""What a user does to an environment by hand."""

import shutil
import subprocess

from . import wheels
from .program import UV

# Each is, or differs only in case from, a name that Python, conda or we use.
OWN_FILES = (
    "tools/eval.py",
    "scripts/train.py",
    "Scripts/run.bat",
    "libs/my.py",
    "lib/thesis.txt",
    "library/paper.pdf",
    "bin/job.sh",
    "include/my.h",
    "share/notes.txt",
    "etc/my.cfg",
    "conda-meta/notes.txt",
    ".torch-setup/notes.txt",
    ".gitignore",
    "数据/x.csv",
)


def make_venv(prefix, options=("--system-site-packages",), with_pip=True):
    subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", *options, prefix], check=True)
    if with_pip:
        # As ensurepip would, in a hundredth of its time.
        uv(prefix, "--no-index", "--find-links=/usr/share/python-wheels", "pip")


def uv(prefix, *arguments):
    install = [UV, "pip", "install", "--quiet", "--no-config", "--no-cache", "--python", prefix / "bin/python"]
    subprocess.run([*install, *arguments], check=True)
    (prefix / ".lock").unlink(missing_ok=True)


def links_on(server):
    return [f"--find-links={server.url}{page}" for page in server.pages]


def pip(prefix, server, *requirements, how=("-I",)):
    command = [prefix / "bin/python", "-m", "pip", "-q", "install", "--no-index", *how, *links_on(server)]
    subprocess.run([*command, *requirements], check=True)


def site(prefix):
    return next(iter([*prefix.glob("Lib/site-packages"), *prefix.glob("lib/python3.*/site-packages")]))


def versions_in(prefix):
    """Of all but what comes with Python."""
    pairs = (each.name.removesuffix(".dist-info").split("-") for each in site(prefix).glob("*.dist-info"))
    return {name: version for name, version in pairs if name not in ("pip", "setuptools", "wheel", "packaging")}


def swap_for_cpu_build(prefix, server):
    for entry in site(prefix).glob("torch*"):
        shutil.rmtree(entry)
    uv(prefix, "--no-index", *links_on(server), "torch==2.14.1+cpu", "torchvision==0.29.1+cpu")


def save_files(folder, names=OWN_FILES):
    """Returns each file's content by its path."""
    saved = {folder / name: f"my own {name}" for name in names}
    for path, content in saved.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
    return saved


def files_in(folder):
    return {path: path.read_text(errors="replace") for path in folder.rglob("*") if path.is_file()}


def are_intact(saved):
    return {path: path.read_text() if path.exists() else None for path in saved} == saved


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def publish(server, name, version="1.0", requires=(), module=None, source=""):
    """A package of one module, whose V is its version. Gives the address of its file."""
    file, content = wheels.wheel(name, version, {f"{module or name}.py": source or f"V = '{version}'"}, requires)
    server.publish("/simple", file, content)
    return f"{server.url}/simple/{file}"
