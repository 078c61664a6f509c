"""What a user does to an environment by hand."""

import atexit
import functools
import shutil
import subprocess
import tempfile
from pathlib import Path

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


@functools.cache
def template_venv():
    folder = Path(tempfile.mkdtemp(prefix="venv"))
    atexit.register(shutil.rmtree, folder)
    subprocess.run(["/usr/bin/python3", "-m", "venv", "--system-site-packages", folder], check=True)
    return folder


def make_venv(prefix):
    """Installing pip is most of venv's time, so it is copied from a template. Its launchers are left out."""
    subprocess.run(["/usr/bin/python3", "-m", "venv", "--system-site-packages", "--without-pip", prefix], check=True)
    shutil.copytree(site(template_venv()), site(prefix), dirs_exist_ok=True)


def pip(prefix, server, *requirements, how=("-I",)):
    links = [f"--find-links={server.url}{page}" for page in server.pages]
    command = [prefix / "bin/python", "-m", "pip", "-q", "install", "--no-index", *how, *links, *requirements]
    subprocess.run(command, check=True)


def site(prefix):
    return next(iter([*prefix.glob("Lib/site-packages"), *prefix.glob("lib/python3.*/site-packages")]))


def swap_for_cpu_build(prefix, server):
    for entry in site(prefix).glob("torch*"):
        shutil.rmtree(entry)
    pip(prefix, server, "torch==2.14.1+cpu", "torchvision==0.29.1+cpu")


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
