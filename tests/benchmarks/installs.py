"""Installs of PyPI's real torch for Linux and conda-forge's Python, served from loopback."""

import functools
import json
import shutil
import statistics
import subprocess
import time

from support import wheels
from support.program import Program
from support.server import Faults, Server

from .timing import LINK, LINKS, MB, PEERS, in_fresh_folder, seconds_for


def conda_records(folder):
    """Solved afresh, since an environment has no record of a conda package that a wheel has replaced."""
    create = ["micromamba", "create", "--dry-run", "--json", "--no-rc", "--root-prefix", f"{PEERS}-root"]
    create += ["--prefix", folder / "unused", "--override-channels", "-c", "conda-forge", "python=3.12", "pip"]
    return json.loads(subprocess.check_output(create))["actions"]["LINK"]


@functools.cache
def serve_real_files():
    """One real install fills a cache, whose wheels and conda packages are then served from loopback."""
    folder = PEERS.with_name("benchmark-files")
    cache = folder / "home/cache"
    if not (folder / "build.json").exists():
        folder.mkdir(exist_ok=True)
        answer = Program(folder)("install", "--prefix", folder / "env", "--source", "pypi", "--yes")
        assert answer.status == 0, answer
        (folder / "build.json").write_text(json.dumps({"build": answer["build"], "conda": conda_records(folder)}))
        shutil.rmtree(folder / "env")
    known = json.loads((folder / "build.json").read_text())
    server = Server()
    for file in cache.glob("wheels/*.whl"):
        server.publish("/simple", file.name, file)
    server.publish_conda(known["conda"], cache)
    return server, known["build"]


def sources_on(server):
    index = server.url + "/simple"
    return ["--source", index, "--pypi-index", index, "--conda-channel", server.url + "/conda"]


def ours(program, server, name, *options):
    return [*program.command, "install", "--prefix", name, "--yes", *sources_on(server), *options]


def pins_of(build):
    return [f"{name}=={build[name]}" for name in ("torch", "torchvision")]


def first_import(name):
    return [f"{name}/bin/python", "-c", "import torch"]


def disk_of(*folders):
    """Of the last one, without the files that it shares with an earlier one."""
    return int(subprocess.check_output(["du", "-sB1", *folders], text=True).splitlines()[-1].split()[0])


def compare(work, mine, theirs, other):
    print(f"  {work}: ours {mine:.1f} s, {other} {theirs:.1f} s, ratio {mine / theirs:.2f}")


def adding_a_package(program, server):
    mine, theirs = [], []
    pip = ["first/bin/python", "-m", "pip", "install", "--index-url", server.url + "/simple"]
    for number in range(4):
        for name in ("ours", "pips"):
            server.publish("/simple", *wheels.wheel(f"{name}{number}", "1.0", {f"{name}{number}.py": ""}))
        mine.append(seconds_for(program, ours(program, server, "first", "--with", f"ours{number}")))
        theirs.append(seconds_for(program, first_import("first"), [*pip, f"pips{number}"]))
        # Or the environment would count as changed since our last check.
        seconds_for(program, [*pip[:3], "uninstall", "--yes", f"pips{number}"])
    # In the first round pip compiles itself.
    compare("Adding a small package", statistics.median(mine[1:]), statistics.median(theirs[1:]), "import and pip")


def install():
    server, build = serve_real_files()
    server.faults = Faults(link_rate=LINK)
    size = sum(file.stat().st_size for file in server.files.values())
    print(f"torch {build['torch']} on an open link ({size / MB:.0f} MB)")

    def with_uv(program):
        def commands(name):
            create = [PEERS / "bin/uv", "venv", "--python", PEERS / "bin/python", name]
            add = [PEERS / "bin/uv", "pip", "install", "--python", name, "--index-url", server.url + "/simple"]
            return create, [*add, *pins_of(build)], first_import(name)

        return seconds_for(program, *commands("first")), seconds_for(program, *commands("second"))

    def with_ours(program):
        first = seconds_for(program, ours(program, server, "first"))
        compare("From nothing, verified", first, size / LINK, "the link's limit")
        compare("The same", first, uv_first, "uv")
        compare("A second environment", seconds_for(program, ours(program, server, "second")), uv_second, "uv")
        disks = disk_of(program.folder / "first"), disk_of(program.folder / "first", program.folder / "second")
        print(f"  Its disk: {disks[1] / MB:.0f} MB of {disks[0] / MB:.0f} MB, or {disks[1] / disks[0]:.1%}")
        adding_a_package(program, server)
        print(f"  Our own memory for a third environment: {peak_memory(program, server) / MB:.0f} MB at the peak")

    uv_first, uv_second = in_fresh_folder(with_uv)
    in_fresh_folder(with_ours)


def peak_memory(program, server):
    """Of our process alone. /usr/bin/time would give that of its largest child, which is Python."""
    running, peak = program.start(*ours(program, server, "third")[1:]), 0
    while running.process.poll() is None:
        with open(f"/proc/{running.process.pid}/status") as status:
            peak = max([peak, *(int(line.split()[1]) * 1024 for line in status if line.startswith("VmHWM"))])
        time.sleep(0.1)
    return peak


def by_hand():
    server, build = serve_real_files()

    def conda_and_pip(program):
        create = [
            PEERS / "bin/conda",
            "create",
            "-y",
            "-p",
            "./env",
            "--override-channels",
            "-c",
            server.url + "/conda",
        ]
        pip = ["env/bin/python", "-m", "pip", "install", "--index-url", server.url + "/simple", *pins_of(build)]
        shutil.rmtree(PEERS / "pkgs", ignore_errors=True)
        return seconds_for(program, [*create, f"python={build['python']}", "pip"], pip, first_import("env"))

    print(f"From nothing to a first import of torch {build['torch']}")
    for link in list(LINKS)[:2]:
        server.faults = Faults(link_rate=LINK, **LINKS[link])
        mine = in_fresh_folder(lambda program: seconds_for(program, ours(program, server, "env"), first_import("env")))
        compare(link, mine, in_fresh_folder(conda_and_pip), "conda and pip")


def bundle():
    folder = PEERS.with_name("benchmark-files")
    stick = folder / "stick"
    _, build = serve_real_files()
    cached = ["--source", folder / "home/cache/wheels", "--pypi-index", "pypi", "--conda-channel", "conda-forge"]
    made = Program(folder)("bundle", *cached, "--out", stick)
    assert made.status == 0, made

    def conda_and_pip(program):
        packages = [stick / file["path"] for file in made["files"] if file["path"].startswith("conda/")]
        create = [PEERS / "bin/conda", "create", "-y", "--offline", "-p", "./env", *packages]
        pip = ["env/bin/python", "-m", "pip", "install", "--no-index", "--find-links", stick / "wheels"]
        shutil.rmtree(PEERS / "pkgs", ignore_errors=True)
        return seconds_for(program, create, [*pip, *pins_of(build)])

    def from_stick(program):
        return seconds_for(program, [*program.command, "install", "--bundle", stick, "--prefix", "env", "--yes"])

    print(f"torch {build['torch']} from a bundle")
    compare("Verified", in_fresh_folder(from_stick), in_fresh_folder(conda_and_pip), "conda and pip")
