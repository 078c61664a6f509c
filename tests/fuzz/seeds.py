"""Writes a few valid inputs for each parser, below the folder that is given. Regular expressions run inside Qt, where
the fuzzer sees no coverage, so it depends on these."""

import json
import sys
from pathlib import Path

from support import conda, wheels
from support.program import ROOT, WindowsProgram

HASH = "ab" * 32
WHEEL = "torch-2.5.1+cu124-cp312-cp312-win_amd64.whl"
TABLE = """| NVIDIA-SMI 560.94     Driver Version: 560.94     CUDA Version: 12.6 |
|   0  NVIDIA GeForce RTX 4060 ...  WDDM  |   00000000:01:00.0 Off |   N/A |
| N/A   41C    P8    1W /  75W |   0MiB /  8188MiB |   0%   Default |"""
XML = """<nvidia_smi_log><driver_version>535.104.05</driver_version><gpu><product_name>Tesla T4</product_name>
<pci><pci_device_id>1EB810DE</pci_device_id></pci><fb_memory_usage><total>15360 MiB</total></fb_memory_usage></gpu>"""
GPU = {"vendor": "nvidia", "name": "RTX 3060", "compute_capability": "8.6", "memory_mib": 12288, "pci_id": "10de:2503"}
SYSTEM = {"memory_mib": 1, "drives": [{"root": "C:", "free_mib": 2}], "cuda_toolkits": [{"version": "12.6"}]}
PYTHON = {"name": "python", "version": "3.12", "subdir": "win-64", "fn": "p.conda", "url": "https://c.example/p"}
BUILD = {"os": "windows", "release": "2.5.1", "variant": "cu124", "device": "cuda", "python": "3.12"}
BUILD |= {"torch": "2.5.1+cu124", "kernels": ["8.6"], "machines": ["lab"], "conda": [PYTHON], "wheels": [WHEEL]}
FILES = [{"path": path, "size": 1, "sha256": HASH} for path in (f"wheels/{WHEEL}", "conda/win-64/p.conda")]

SEEDS = {
    "setup-py": ["needs = ['b>=1']\nsetuptools.setup(name='a', install_requires=needs, extras_require={'c': ['d']})"],
    "readme": [
        "```\nconda create -n a python=3.9\npip install a==1 -f https://x.example\npython train.py --b 1\n```\n"
    ],
    "lock": ["[[package]]\nname = 'a'\nversion = '1'\nsource = { registry = 'https://x.example/simple' }\n"],
    "shell-line": ["A=${B:-'c d'} python a.py \"$A\" >x.log; for n in 1 2; do if [ ! -d l ]; then mkdir l; fi; done"],
    "remote-stream": ['Welcome\n{"type": "hello", "version": 1}\n{"type": "stdout", "bytes": 3}\nabc'],
    "smi-output": [
        TABLE,
        XML,
        "name, driver_version, memory.total [MiB], pci.device_id, compute_cap\nTesla T4, 535.1, 1 MiB, 0x1EB810DE, 7.5",
        "GPU 00000000:01:00.0\n  Product Name : Tesla T4\n  Device Id : 0x1EB810DE\n  FB Memory Usage\n  Total : 9 MiB",
        "GPU 0: NVIDIA A100 (UUID: GPU-1)\nFailed to initialize NVML: Driver/library version mismatch",
    ],
    "profile": [{"format": 1, "os": "windows", "driver": "560.94", "gpus": [GPU], "problems": [{}], "system": SYSTEM}],
    "driver-dll": [(WindowsProgram.stand_ins / "nvcuda.dll").read_bytes()],
    "index-page": [
        f'<a data-requires-python="&gt;=3.9" href="../{WHEEL.replace("+", "&#43;")}#sha256={HASH}">x</a>',
        "<A HREF='//m.example/a-1%2Bcpu-cp39-abi3-manylinux_2_28_x86_64.whl'>",
    ],
    "requirements": [
        "-f https://download.pytorch.org/whl/cu113\ntorch==1.12.1+cu113 \\\n --hash=sha256:00\nnumpy>=1.2,<2 # old\n",
        "a[b]~=1.2; os_name == 'nt' and (python_version < \"3.9\" or extra in 'x')\n-e git+https://g.example/a#egg=a\n",
        f"-c requirements.txt\ntorch @ file:///C:/{WHEEL}\npytorch=1.12.1=py3.9_cuda11.3_0\n".encode("utf-16"),
    ],
    "conda-file": ["dependencies:\n  - python=3.9\n  - c::pytorch 1.12.* py_cpu\n  - cudatoolkit=11.3\n  - pip: [a<2]"],
    "pyproject": [
        '[project]\nrequires-python = ">=3.9"\ndependencies = ["torch>=2"]\n[[tool.uv.index]]\nurl = "https://a/whl/cpu"',
        '[tool.poetry.dependencies]\npython = "^3.9"\ntorch = {version = "~2.1", optional = false}\na = {git = "h:a"}',
    ],
    "typed-text": [
        "$ pip3 install 'torch == 2.5.1' a[b,c] -i https://a.example/whl/cu121 && conda install -c x pytorch-cuda=12.1",
        "v2.5.1+cu121",
        "torch, torchvision",
        "torch-2.5.1%2Bcu124-cp312-cp312-win_amd64 (1).whl.zip",
    ],
    "installed-files": [
        "Requires-Dist: a (>=1,!=1.2.*) ; sys_platform != 'win32'\n\n",
        '"a,b.py",sha256=AAAA,12\n',
        "__version__ = '2.5.1+cu121'\ncuda: Optional[str] = '12.1'\n",
        {"files": ["lib/a.py"]},
    ],
    "package-file": [
        wheels.wheel("a", "1", {"a.py": ""})[1],
        conda.package("pytorch", "2.5.1", "py3.12_cuda12.4_0", "win-64", depends=["python 3.12.*"])[1],
    ],
    "manifest": [{"format": 1, "builds": [BUILD], "drivers": [{"path": FILES[0]["path"]}], "files": FILES}],
    "own-records": [
        {"format": 1, "sha256": HASH, "size": 2000, "validators": {"a": "b"}, "held": [[0, 700], [800, 900]]},
        {"format": 1, "made_here": True, "complete": True, "cpu_chosen": False, "gpu": 1, "bundle": False},
        {"format": 1, "cuda": "12.6", "system": False, "cudnn": True, "status": 0, "computer": "=1+1"},
        {"format": 1, "stage": "driver", "wishes": {"torch": "2.5", "gpu": 0, "with": ["a"], "kernel": True}},
        {"format": 1, "torch": ["pypi"], "conda": [{"name": "a", "url": "https://a.example", "connections": 2}]},
    ],
    "error-text-and-source": [
        "w = torch.load(f(x), weights_only=False)\nnp.float(1)\n#include <THC/THC.h>\n",
        *(ROOT / "tests/core/error_texts.tsv").read_text().splitlines(),
    ],
}

for parser, seeds in SEEDS.items():
    folder = Path(sys.argv[1]) / parser
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        text = json.dumps(seed) if isinstance(seed, dict) else seed
        (folder / f"seed-{number}").write_bytes(text.encode() if isinstance(text, str) else text)
