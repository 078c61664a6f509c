"""Enough of torch for the probe, so that the GPU path can run with no GPU. STAND_IN_TORCH makes it misbehave."""

import math
import operator
import os
import random
import struct
import sys
import time
import types

from . import version

MODE = os.environ.get("STAND_IN_TORCH", "")
if os.environ.get("STAND_IN_IMPORTS"):
    with open(os.environ["STAND_IN_IMPORTS"], "a") as log:
        log.write("import\n")
__version__ = version.__version__
with open(os.path.join(os.path.dirname(__file__), "lib", "core.dll"), "rb") as library:
    if library.read(2) != b"MZ":
        raise OSError('[WinError 193] Error loading "torch/lib/core.dll"')
SITE = os.path.dirname(os.path.dirname(__file__))
IS_XPU = __version__.endswith("+xpu")
TARGETS = []
if version.hip:
    import rocm_sdk

    rocm_sdk.initialize_process(SITE)
    TARGETS = list(filter(None, os.environ.get("STAND_IN_HIP", "").split(",")))
    if "HIP_VISIBLE_DEVICES" in os.environ:
        visible = map(int, os.environ["HIP_VISIBLE_DEVICES"].split(","))
        TARGETS = [TARGETS[index] for index in visible if index < len(TARGETS)]
if IS_XPU and not os.path.exists(os.path.join(SITE, "sycl.dll")):
    raise OSError('[WinError 126] Error loading "torch/lib/c10_xpu.dll" or one of its dependencies.')
if "bad-" + __version__ == MODE:
    raise ImportError("undefined symbol: ncclReduceConfig")


class Clock:
    """The time that a product would take passes at once, so that no test waits for the probe's benchmark."""

    real, skipped = time.perf_counter, 0.0

    def __call__(self):
        return self.real() + self.skipped


clock = time.perf_counter = Clock()


class Tensor:
    """With no `values`, one number stands for all its elements. Arithmetic on it is real, and on a device float32."""

    def __init__(self, values=None, on="cpu", number=1.0, is_single=False):
        self.values, self.on, self.is_single = values, on, is_single
        self.number = struct.unpack("f", struct.pack("f", number))[0] if is_single else number

    def __getattr__(self, name):
        return self if name == "grad" else lambda *_: self

    def __getitem__(self, _):
        return self

    def compute(self, operation, *others):
        number = operation(self.number, *[getattr(other, "number", other) for other in others])
        if self.on == "cuda" and MODE == "no-kernel":
            raise RuntimeError("CUDA error: no kernel image is available for execution on the device")
        if self.on == "cuda":
            number *= {"wrong": float("nan"), "inexact": 1.05}.get(MODE, 1)
        if MODE == "hang":
            time.sleep(600)
        return Tensor(None, self.on, number, self.is_single)

    def __add__(self, other):
        return self.compute(operator.add, other)

    def __sub__(self, other):
        return self.compute(operator.sub, other)

    def __truediv__(self, other):
        return self.compute(operator.truediv, other)

    def __mul__(self, other):
        return Tensor([value * other for value in self.values]) if self.values else self.compute(operator.mul, other)

    def __matmul__(self, other):
        if not self.values:
            return self.compute(operator.mul, other)
        columns = list(zip(*other.values))
        return Tensor([[sum(a * b for a, b in zip(row, column)) for column in columns] for row in self.values])

    def __float__(self):
        return self.number

    def abs(self):
        return self.compute(abs)

    def mm(self, _):
        if self.on == "cuda" and MODE in ("watchdog", "slow-card"):
            seconds = 2 * self.rows**3 / 5e9
            if MODE == "watchdog" or seconds > 2:
                raise RuntimeError("CUDA error: the launch timed out and was terminated")
            clock.skipped += seconds
        clock.skipped += 0.001 if self.on == "cuda" else 0.02

    def tanh(self):
        return os.abort() if MODE == "crash" else self.compute(math.tanh)

    def to(self, place):
        if place.type == "cuda" and version.hip:
            start_cuda()
            for package in ("amd_torch_device", "rocm_sdk_device"):
                if not os.path.exists(os.path.join(SITE, f"{package}_{TARGETS[place.index]}.kpack")):
                    raise RuntimeError("CUDA error: device kernel image is invalid\nSearch for `hipErrorInvalidImage'")
        return Tensor(self.values, place.type, self.number, is_single=True)

    def cpu(self):
        return Tensor(self.values, number=self.number)

    def tolist(self):
        return self.values


class Layer:
    def __init__(self, *_):
        pass

    def to(self, *_):
        return self

    train = to

    def __call__(self, tensor):
        if tensor.on == "cuda" and MODE == "no-headers":
            raise RuntimeError("miopenStatusUnknownError")
        return tensor.compute(math.tanh)


def device(kind, index=0):
    kind, _, number = kind.partition(":")
    return types.SimpleNamespace(type=kind, index=int(number or index))


def randn(rows=1, *_, device="cpu", dtype=None):
    made = Tensor(on=getattr(device, "type", device), number=random.uniform(0.5, 1), is_single=dtype == half)
    made.rows = rows
    return made


def tensor(values, device="cpu"):
    return Tensor(values, getattr(device, "type", device))


def start_cuda():
    if version.hip and not TARGETS:
        raise RuntimeError("No HIP GPUs are available")
    if not (version.cuda or version.hip):
        raise AssertionError("Torch not compiled with CUDA enabled")
    if os.environ.get("CUDA_VISIBLE_DEVICES") == "-1":
        raise RuntimeError("No CUDA GPUs are available")


def batches(values, batch_size, **_):
    return [Tensor(values[start : start + batch_size]) for start in range(0, len(values), batch_size)]


Names = types.SimpleNamespace
from_numpy = Tensor
ones = zeros = randn
half = "float16"
manual_seed = random.seed
nn = Names(functional=Names(conv2d=operator.mul), BatchNorm2d=Layer, LSTM=Layer)
backends = Names(cudnn=Names(version=lambda: 91000))
KERNELS = "sm_75 sm_80 sm_86 sm_90 " + ("sm_100 sm_120" if version.cuda == "12.9" else "sm_50 sm_60 sm_70")
KERNELS = getattr(version, "kernels", KERNELS)
_C = Names(_cuda_getArchFlags=lambda: KERNELS if version.cuda else None)
cuda = Names(
    init=start_cuda,
    device_count=lambda: len(TARGETS) or 1,
    get_device_name=lambda place: f"Stand-in {TARGETS[place.index] if TARGETS else 'GPU'}",
    get_device_properties=lambda place: Names(
        total_memory=2**30, gcnArchName=TARGETS and f"{TARGETS[place.index]}:xnack-"
    ),
    synchronize=lambda _: None,
)
if IS_XPU:
    xpu = Names(**{**vars(cuda), "init": lambda: None, "get_device_name": lambda _: "Stand-in Arc"})
sys.modules["torch.utils"] = Names()
sys.modules["torch.utils.data"] = Names(DataLoader=batches)
