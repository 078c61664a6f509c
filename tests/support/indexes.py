"""Stand-ins for the indexes that cannot be reached from CI, laid out as the real ones are.

The sizes are the real ones, in megabytes. A test's `scale` multiplies them.
"""

import datetime
import io
import zipfile
from urllib.parse import quote

from . import wheels

PLATFORMS = {"linux": "manylinux_2_28_x86_64", "windows": "win_amd64"}
KERNELS = (75, 80, 86, 90, 100, 120)
TARGETS = {"gfx1201": "gfx12-0", "gfx1100": "gfx110x", "gfx1103": "gfx110x", "gfx1036": None}

ROCM_SDK = """import os
def initialize_process(site):
    for name in ("rocm_sdk_core", "rocm_sdk_libraries"):
        with open(os.path.join(site, name + ".dll"), "rb") as library:
            if library.read(2) != b"MZ":
                raise OSError("[WinError 193] Error loading " + name)
"""

TORCH_HEADER = """#include <ostream>
#include <string>
namespace torch {
struct Device { std::string name; Device(const char* given) : name(given) {} };
inline std::ostream& operator<<(std::ostream& out, const Device& device) { return out << device.name; }
struct Tensor {
    int rows, columns; float value = 1;
    Tensor to(const Device&) const { return *this; }
    Tensor t() const { return {columns, rows, value}; }
    Tensor matmul(const Tensor& other) const { return {rows, other.columns, value * other.value * columns}; }
    Tensor sum() const { return {1, 1, value * rows * columns * FAULT}; }
    template <class T> T item() const { return value; }
};
inline Tensor ones(Tensor shape) { return shape; }
}
"""

TORCH_CONFIG = """add_library(torch INTERFACE IMPORTED)
set_target_properties(torch PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/../../../include")
set(TORCH_LIBRARIES torch)
"""


def days_ago(days):
    return datetime.date.today() - datetime.timedelta(days)


def library(megabytes, scale):
    return b"MZ" + wheels.noise(1000) * int(megabytes * 1000 * scale)


def pad(server, page, project, versions):
    """The links for other systems and for old releases, which make a real page as long as it is."""
    names = [
        f"{project}-{version}-cp3{minor}-cp3{minor}-{platform}.whl"
        for version in versions
        for minor in range(10, 16)
        for platform in ("manylinux_2_28_aarch64", "macosx_14_0_arm64", "win_arm64")
    ]
    server.add_links(page, {name: f'<a href="/whl/{quote(name)}#sha256={"0" * 64}">{name}</a>' for name in names})


def publish_release(server, release, vision, variant="cu126", age=30, needs_torch=None, yanked=False, **options):
    """On its variant's pages, and on PyTorch's page for all variants."""
    attributes = f' data-upload-time="{days_ago(age)}T15:30:30Z"' + (' data-yanked=""' if yanked else "")
    version = f"{release}+{variant}"
    options.setdefault("kernels", KERNELS if variant.startswith("cu") else ())
    partner = wheels.torchvision(f"{vision}+{variant}", version, [f"torch{needs_torch or '==' + release}"])
    torch = wheels.torch(version, **options)
    for file in (torch, partner):
        server.publish(f"/whl/{variant}", *file, attributes=attributes)
        server.publish("/whl", *file, files_at=f"/whl/{variant}", attributes=attributes)
    server.publish_metadata(f"/whl/{variant}", *torch)


def publish_nightly(server, date, variant="cu126", packages=("torch", "torchvision"), kernels=KERNELS, scale=0.001):
    """With no hashes. Its torch needs a Triton that no other index has."""
    dev, triton = f".dev{date:%Y%m%d}+{variant}", f"3.10.0+git{date:%m%d}"
    files = {
        "torch": wheels.torch(f"3.1.0{dev}", int(2e9 * scale), kernels=kernels, needs=[f"triton=={triton}"]),
        "torchvision": wheels.torchvision(f"1.1.0{dev}", f"3.1.0{dev}", [f"torch==3.1.0.dev{date:%Y%m%d}"]),
        "torchaudio": wheels.wheel("torchaudio", f"2.11.0{dev}", {"torchaudio.py": "__version__ = '2.11'"}),
    }
    for package in packages:
        server.publish(f"/whl/nightly/{variant}", *files[package], sha256=None)
        server.publish("/whl/nightly", *files[package], sha256=None, files_at=f"/whl/nightly/{variant}")
    built = wheels.wheel("triton", triton, {"triton.py": ""})
    server.publish(f"/whl/nightly/{variant}", *built, sha256=None, files_at="/whl/nightly")
    kept = [f"3.1.0.dev{days_ago(days):%Y%m%d}+{variant}" for days in range(60)]
    pad(server, f"/whl/nightly/{variant}/torch/", "torch", kept)


def publish_xpu(server, os, scale):
    """triton-xpu lies one level up, and PyPI has a namesake. The index also has an old copy of a package of PyPI's."""
    tag = f"py3-none-{PLATFORMS[os]}"
    needs = ["triton-xpu==3.9.0", "intel-sycl-rt==2026.1.0", "intel-pti==0.17.0"]
    server.publish("/whl/xpu", *wheels.torch("2.16.0+xpu", int(781e6 * scale), needs=needs, tag=tag))
    server.publish("/whl/xpu", *wheels.torchvision("0.29.2+xpu", "2.16.0+xpu", tag=tag))
    triton = wheels.wheel("triton_xpu", "3.9.0", {"triton/libtriton.dll": library(300, scale)}, tag=tag)
    server.publish("/whl/xpu", *triton, files_at="/whl")
    server.publish("/simple", *wheels.wheel("triton_xpu", "0.0.2", {"triton/old.py": ""}))
    server.publish("/whl/xpu", *wheels.wheel("intel_pti", "0.17.0", {"pti.dll": ""}, tag=tag), files_at="/whl")
    for folder, content in (("/simple", library(120, scale)), ("/whl/xpu", "not this one")):
        server.publish(folder, *wheels.wheel("intel_sycl_rt", "2026.1.0", {"sycl.dll": content}, tag=tag))
    server.publish("/whl/xpu", *wheels.wheel("filelock", "99.0", {"filelock.py": "raise ImportError"}))
    pad(server, "/whl/xpu/torch/", "torch", [f"2.{minor}.0+xpu" for minor in range(6, 16)])


def rocm_source_package(version):
    """As setuptools makes it. It has no wheel, and running its setup.py would fail the test."""
    extras = {"libraries": "rocm-sdk-libraries"} | {f"device-{each}": f"rocm-sdk-device-{each}" for each in TARGETS}
    info = f"Metadata-Version: 2.4\nName: rocm\nVersion: {version}\nRequires-Dist: rocm-sdk-core=={version}\n"
    for extra, package in extras.items():
        info += f'Provides-Extra: {extra}\nRequires-Dist: {package}=={version}; extra == "{extra}"\n'
    files = {
        "PKG-INFO": info,
        "setup.py": "raise SystemExit(1)",
        "src/rocm.egg-info/PKG-INFO": info,
        "src/rocm.egg-info/top_level.txt": "rocm_sdk\n",
        "src/rocm.egg-info/entry_points.txt": "[console_scripts]\nrocm-sdk = rocm_sdk.__main__:main\n",
        "src/rocm_sdk/__init__.py": ROCM_SDK,
        "src/rocm_sdk/__main__.py": "def main(): print('sdk')",
    }
    return wheels.archive("rocm", version, files)


def publish_rocm(server, os, scale, release="2.15.0", vision="0.29.2", rocm="10.2.0", age=40):
    """AMD's pages give no hashes, and link to files in other folders. Returns the index's address."""
    tag, torch, vision = f"py3-none-{PLATFORMS[os]}", f"{release}+rocm{rocm}", f"{vision}+rocm{rocm}"

    def publish(part, name, content):
        folder = f"/rocm/{part}/whl-next/{name.split('-')[0].replace('_', '-')}"
        date = f' data-upload-time="{days_ago(age)}T00:00:00Z"'
        server.publish("/rocm/whl-next", name, content, sha256=None, files_at=folder, attributes=date)

    def publish_part(part, name, version, megabytes, needs=(), ending="kpack"):
        name = name.replace("-", "_")
        publish(part, *wheels.wheel(name, version, {f"{name}.{ending}": library(megabytes, scale)}, needs, tag=tag))

    extras = [f"device-{target}" for target in TARGETS]
    needs = [f"rocm[libraries]=={rocm}", "rocm-bootstrap"]
    needs += [f'amd-torch-{extra}=={torch}; extra == "{extra}"' for extra in extras]
    needs += [f'amd-torch-device-{pack}=={torch}; extra == "device-{each}"' for each, pack in TARGETS.items() if pack]
    publish("pytorch", *wheels.torch(torch, int(110e6 * scale), needs=needs, extras=extras, tag=tag))
    needs = ["torch", *(f'amd-torchvision-{extra}=={vision}; extra == "{extra}"' for extra in extras)]
    publish("pytorch", *wheels.torchvision(vision, torch, needs, extras=extras, tag=tag))
    publish("core", *rocm_source_package(rocm))
    publish("core", *wheels.wheel("rocm_bootstrap", "0.3.0", {"rocm_bootstrap.py": ""}))
    publish_part("core", "rocm-sdk-core", rocm, 741, ending="dll")
    publish_part("core", "rocm-sdk-libraries", rocm, 113, ending="dll")
    for target in TARGETS:
        publish_part("core", f"rocm-sdk-device-{target}", rocm, 300 if target == "gfx1201" else 1)
        publish_part("pytorch", f"amd-torch-device-{target}", torch, 49, [f"rocm[device-{target}]=={rocm}"])
        publish_part("pytorch", f"amd-torchvision-device-{target}", vision, 1)
    for pack in set(TARGETS.values()) - {None}:
        publish_part("pytorch", f"amd-torch-device-{pack}", torch, 164)
    server.publish("/simple", *wheels.wheel("rocm", "0.1.0", {"rocm.py": "raise ImportError"}))
    return server.url + "/rocm/whl-next"


def libtorch_zip(megabytes, scale, is_right=True, more=None):
    buffer = io.BytesIO()
    files = {
        "libtorch/include/torch/torch.h": TORCH_HEADER.replace("FAULT", "1" if is_right else "2"),
        "libtorch/share/cmake/Torch/TorchConfig.cmake": TORCH_CONFIG,
        "libtorch/lib/torch_cpu.dll": library(megabytes, scale),
    }
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in (files | (more or {})).items():
            archive.writestr(name, content)
    return buffer.getvalue()
