"""Enough of torch for the probe, so that the GPU path can run with no GPU. STAND_IN_TORCH makes it misbehave."""

import os
import sys
import time
import types

from . import version

MODE = os.environ.get("STAND_IN_TORCH", "")
__version__ = version.__version__
with open(os.path.join(os.path.dirname(__file__), "lib", "core.dll"), "rb") as library:
    if library.read(2) != b"MZ":
        raise OSError('[WinError 193] Error loading "torch/lib/core.dll"')


class Tensor:
    def __init__(self, values=None, on="cpu"):
        self.values, self.on = values, on

    def __getattr__(self, name):
        return self if name == "grad" else self.operate

    def operate(self, *_):
        if self.on == "cuda" and MODE == "no-kernel":
            raise RuntimeError("CUDA error: no kernel image is available for execution on the device")
        if MODE == "hang":
            time.sleep(600)
        return self

    __add__ = __sub__ = __truediv__ = operate

    def mm(self, _):
        time.sleep(0.001 if self.on == "cuda" else 0.02)

    def tanh(self):
        return os.abort() if MODE == "crash" else self

    def __mul__(self, factor):
        return Tensor([value * factor for value in self.values]) if self.values else self.operate()

    def __matmul__(self, other):
        if not self.values:
            return self.operate()
        columns = list(zip(*other.values))
        return Tensor([[sum(a * b for a, b in zip(row, column)) for column in columns] for row in self.values])

    def __float__(self):
        return float("nan") if self.on == "cuda" and MODE == "wrong" else 0.0

    def to(self, place):
        return Tensor(self.values, place.type)

    def tolist(self):
        return self.values


def device(kind, _index=0):
    return types.SimpleNamespace(type=kind)


def randn(*_, device=None):
    return Tensor(on=device.type if device else "cpu")


def start_cuda():
    if not version.cuda:
        raise AssertionError("Torch not compiled with CUDA enabled")
    if os.environ.get("CUDA_VISIBLE_DEVICES") == "-1":
        raise RuntimeError("No CUDA GPUs are available")


def batches(values, batch_size, **_):
    return [Tensor(values[start : start + batch_size]) for start in range(0, len(values), batch_size)]


Names = types.SimpleNamespace
tensor = from_numpy = Tensor
ones = manual_seed = randn
nn = Names(functional=Names(conv2d=Tensor.operate))
backends = Names(cudnn=Names(version=lambda: 91000))
_C = Names(_cuda_getArchFlags=lambda: "sm_50 sm_60 sm_70 sm_75 sm_80 sm_86 sm_90" if version.cuda else None)
cuda = Names(
    init=start_cuda,
    device_count=lambda: 1,
    get_device_name=lambda _: "Stand-in GPU",
    get_device_properties=lambda _: Names(total_memory=2**30),
    synchronize=lambda _: None,
)
sys.modules["torch.utils"] = Names()
sys.modules["torch.utils.data"] = Names(DataLoader=batches)
