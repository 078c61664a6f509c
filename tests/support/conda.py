"""conda packages that stand in for those of the pytorch channel, which the tests do not reach."""

import hashlib
import io
import json
import tarfile
import zipfile

from . import wheels


def package(name, version, build, subdir, files=None, depends=()):
    """The file name, the content and the index entry."""
    entry = {"name": name, "version": version, "build": build, "build_number": 0, "subdir": subdir}
    entry["depends"] = list(depends)
    paths = [
        {"_path": path, "path_type": "hardlink", "size_in_bytes": len(data)} for path, data in (files or {}).items()
    ]
    info = {
        "info/index.json": json.dumps(entry).encode(),
        "info/paths.json": json.dumps({"paths": paths, "paths_version": 1}).encode(),
    }
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:bz2") as archive:
        for path, data in (info | (files or {})).items():
            member = tarfile.TarInfo(path)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    content = buffer.getvalue()
    entry |= {"sha256": hashlib.sha256(content).hexdigest(), "size": len(content)}
    return f"{name}-{version}-{build}.tar.bz2", content, entry


def torch_packages(os):
    """2.5.1 for Python 3.12 and CUDA 12.4, beside a CPU build that must not be taken."""
    subdir, site = ("win-64", "Lib/site-packages") if os == "windows" else ("linux-64", "lib/python3.12/site-packages")

    def unpacked(wheel):
        with zipfile.ZipFile(io.BytesIO(wheel[1])) as archive:
            return {f"{site}/{name}": archive.read(name) for name in archive.namelist()}

    python = "python >=3.12,<3.13.0a0"
    vision = unpacked(wheels.torchvision("0.20.1", "2.5.1+cu124"))
    numpy = unpacked(wheels.wheel("numpy", "9.0", {"numpy/__init__.py": wheels.NUMPY.format("9.0")}))
    gpu, cpu = (unpacked(wheels.torch(f"2.5.1+{variant}", size=1000)) for variant in ("cu124", "cpu"))
    return [
        package("pytorch", "2.5.1", "py3.12_cuda12.4_cudnn9_0", subdir, gpu, [python, "pytorch-cuda 12.4.*"]),
        package("pytorch", "2.5.1", "py3.12_cpu_0", subdir, cpu, [python]),
        package("torchvision", "0.20.1", "py312_cu124", subdir, vision, [python, "pytorch 2.5.1"]),
        package("pytorch-cuda", "12.4", "h0_0", subdir),
        package("numpy", "9.0", "py312_0", subdir, numpy, [python]),
    ]


def publish_channel(server, folder, packages):
    server.missing_status = 404
    for subdir in ("linux-64", "win-64", "noarch"):
        index = {"info": {"subdir": subdir}, "packages": {}, "packages.conda": {}}
        for name, _, entry in packages:
            if entry["subdir"] == subdir:
                index["packages.conda" if name.endswith(".conda") else "packages"][name] = entry
        server.pages[f"{folder}/{subdir}/repodata.json"] = (json.dumps(index), "application/json")
    for name, content, entry in packages:
        server.files[f"{folder}/{entry['subdir']}/{name}"] = content
