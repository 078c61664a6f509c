"""Small but valid wheels that stand in for the GPU builds, which cannot be reached from CI."""

import base64
import hashlib
import io
import json
import os
import random
import re
import tarfile
import zipfile
from pathlib import Path

from .program import ROOT

NUMPY = """__version__ = "{}"
class Matrix:
    __add__ = __matmul__ = inv = lambda self, *_: self
def arange(count): return list(range(int(count)))
def eye(_): return Matrix()
linalg = Matrix()
"""

TORCHVISION = """import torch, types
__version__ = "{}"
if torch.__version__ != "{}": raise RuntimeError("operator torchvision::nms does not exist")
def nms(boxes, scores, _):
    torch.check_together(boxes, scores)
    return torch.tensor([0, 2], boxes.device)
ops = types.SimpleNamespace(nms=nms)
"""

# From 0.29.2 on, one torchvision serves several releases of torch.
ANY_TORCHVISION = re.sub("if torch.__version__.*\n", "", TORCHVISION).format("0.29.2")

BACKEND = """import shutil, time
def build_wheel(folder, *_, **__):
    time.sleep({1})
    shutil.copy("{0}", folder)
    return "{0}"
"""


def noise(size, seed=0):
    most = 2**27  # that randbytes gives at once
    return (random.Random(seed).randbytes(min(size, most)) * (size // most + 1))[:size]


def wheel(project, version, files, requires=(), metadata_first=False, extras=(), tag="py3-none-any"):
    """The file name and the content."""
    info = f"{project}-{version}.dist-info"
    metadata = {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {project}\nVersion: {version}\n"
        + "".join(f"Provides-Extra: {each}\n" for each in extras)
        + "".join(f"Requires-Dist: {each}\n" for each in requires),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    buffer, record = io.BytesIO(), f"{info}/RECORD,,\n"
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in (metadata | files if metadata_first else files | metadata).items():
            data = content.encode() if isinstance(content, str) else content
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
            archive.writestr(zipfile.ZipInfo(name), data)
            record += f"{name},sha256={digest},{len(data)}\n"
        archive.writestr(zipfile.ZipInfo(f"{info}/RECORD"), record)
    return f"{project}-{version}-{tag}.whl", buffer.getvalue()


def source_package(name, version="1.0", seconds=0, build="", files=None):
    """One that has no wheel on the index, and builds with nothing else. `build` is code that runs first."""
    built, content = wheel(name, version, files or {f"{name}.py": ""})
    settings = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    backend = f"{build}\n{BACKEND.format(built, seconds)}"
    return archive(name, version, {"pyproject.toml": settings, "backend.py": backend, built: content})


def folder_package(folder, name, requires=(), build="", build_requires=()):
    """A package that builds with nothing else, and tells what it needs only then. `build` is code that runs first."""
    built, content = wheel(name, "1.0", {f"{name}.py": ""}, requires)
    folder.mkdir(parents=True)
    (folder / built).write_bytes(content)
    (folder / "backend.py").write_text(f"{build}\n{BACKEND.format(built, 0)}")
    (folder / "pyproject.toml").write_text(
        f"[build-system]\nrequires = {list(build_requires)}\nbuild-backend = 'backend'\nbackend-path = ['.']\n"
        f"[project]\nname = '{name}'\ndynamic = ['version', 'dependencies']\n"
    )


def archive(name, version, files):
    """A source package's file name and content."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as packed:
        for path, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            member = tarfile.TarInfo(f"{name}-{version}/{path}")
            member.size = len(data)
            packed.addfile(member, io.BytesIO(data))
    return f"{name}-{version}.tar.gz", buffer.getvalue()


def torch(version, size=1_000_000, extra_files=0, more=None, kernels=(), needs=(), settings=None, **options):
    variant = version.partition("+")[2]
    cuda = f"{variant[2:-1]}.{variant[-1]}" if variant.startswith("cu") else None
    hip = "7.17.0" if variant.startswith("rocm") else None
    files = {
        "torch/__init__.py": Path(__file__).with_name("stand_in_torch.py").read_text(),
        "torch/version.py": f"__version__ = {version!r}\ncuda = {cuda!r}\nhip = {hip!r}\n",
        "torch/lib/core.dll": b"MZ" + noise(size),
    }
    if kernels:
        flags = ";".join(f"-gencode;arch=compute_{each},code=sm_{each}" for each in kernels)
        files["torch/include/ATen/cuda/CUDAConfig.h"] = f'#define NVCC_FLAGS_EXTRA "{flags}"\n'
        files["torch/version.py"] += f"kernels = {' '.join(f'sm_{each}' for each in kernels)!r}\n"
    files["torch/version.py"] += "".join(f"{name} = {value!r}\n" for name, value in (settings or {}).items())
    files |= {f"torch/include/{number}.h": "" for number in range(extra_files)}
    return wheel("torch", version, files | (more or {}), ["filelock", *needs], **options)


def torchvision(version, for_torch, needs=("torch",), **options):
    files = {"torchvision/__init__.py": TORCHVISION.format(version, for_torch)}
    return wheel("torchvision", version, files, needs, **options)


def crashing_numpy():
    """As the real 2.5.5 does under Windows on a Zen 5."""
    source = NUMPY.format("2.5.5") + "import os\nMatrix.__matmul__ = lambda *_: os._exit(5)\n"
    return wheel("numpy", "2.5.5", {"numpy/__init__.py": source})


def publish_build(server, variant="cu126", release="2.14.1", vision="0.29.1", **options):
    file = torch(f"{release}+{variant}", **options)
    server.publish(f"/whl/{variant}", *file)
    server.publish_metadata(f"/whl/{variant}", *file)
    server.publish(f"/whl/{variant}", *torchvision(f"{vision}+{variant}", f"{release}+{variant}"))


def publish_index(server):
    """A CUDA 12.6 and a CPU build of 2.14.1, and their dependencies. Returns what TORCH_SETUP_SOURCES should hold."""
    publish_build(server, "cu126")
    publish_build(server, "cpu")
    filelock = wheel("filelock", "3.0", {"filelock.py": "", "filelock.bin": noise(300_000)})
    server.publish("/simple", *filelock, files_at="/packages/ab/cd")
    for version in ("1.26.4", "2.1.0"):
        server.publish("/simple", *wheel("numpy", version, {"numpy/__init__.py": NUMPY.format(version)}))
    return {"format": 1, "torch": [server.url + "/whl/{variant}"], "pypi": [server.url + "/simple"]}


def publish_uv_for_linux(server):
    """The real one, which the build has fetched."""
    sha256 = json.loads((ROOT / "resources/catalog/packages.json").read_text())["uv"]["linux"]["sha256"]
    uv = next(Path(os.environ["build_cache"]).glob(f"uv-{sha256}/*.whl"))  # noqa: SIM112
    server.publish("/simple", uv.name, uv)
