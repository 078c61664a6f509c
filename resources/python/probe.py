"""Checks PyTorch by computing, on Python 3.6 and later: probe.py DEVICES CHECK...

DEVICES is "cpu", "cuda", "xpu" (each device of that kind) or one device, such as "cuda:1". AMD's cards count as
"cuda" too, and "rocm" stands for those of them whose device package is installed.
Each check is announced before it starts, so that a crash or a hang can be laid at its door.
"""

import functools
import importlib
import importlib.util
import json
import os
import platform
import site
import struct
import sys
import sysconfig
import time
import traceback
from typing import Any, Callable, Dict, List

MARK = "@@torch-setup "
Facts = Dict[str, Any]


def module(name: str) -> Any:
    return importlib.import_module(name)


def devices_of(wanted: str) -> List[Any]:
    torch = module("torch")
    if wanted == "cpu" or ":" in wanted:
        return [torch.device(wanted)]
    if wanted == "rocm":
        installed = " ".join(os.listdir(os.path.dirname(os.path.dirname(torch.__file__))))
        served = [each for each in devices_of("cuda") if "_device_{}-".format(target_of(each)) in installed]
        return served or devices_of("cuda")
    backend = getattr(torch, wanted)
    backend.init()  # unlike is_available(), it says why not
    if backend.device_count() == 0:
        raise RuntimeError("No {} GPUs are available".format(wanted.upper()))
    cards = [torch.device(wanted, index) for index in range(backend.device_count())]
    # Where all are busy, the checks fail with the cards' own errors.
    return cards if len(cards) == 1 else [card for card in cards if not is_busy(card)] or cards


@functools.lru_cache(maxsize=None)
def is_busy(card: Any) -> bool:
    """Whether another program has filled the card or holds it, as is usual on a shared server."""
    torch = module("torch")
    try:
        torch.empty(2**27, device=card)  # 512 MiB, which is what cuBLAS and cuDNN need to start
    except RuntimeError as error:
        # Any other error is left for the checks to report.
        return "out of memory" in str(error) or "busy or unavailable" in str(error)
    getattr(torch, card.type).empty_cache()
    return False


def target_of(device: Any) -> str:
    return str(module("torch").cuda.get_device_properties(device).gcnArchName).split(":")[0]


def name_of(device: Any) -> str:
    return "CPU" if device.type == "cpu" else str(getattr(module("torch"), device.type).get_device_name(device))


def compare(wanted: str, compute: Callable[..., Any], *shapes: List[int]) -> Facts:
    """Runs in float32 on each device, against float64 on the CPU. GTX 16 cards have returned NaN in float16."""
    torch = module("torch")
    torch.manual_seed(0)
    inputs = [torch.randn(*shape) for shape in shapes]
    expected = compute(*[each.double() for each in inputs])
    devices = devices_of(wanted)
    for device in devices:
        result = compute(*[each.to(device) for each in inputs]).cpu().double()
        error = float((result - expected).abs().max() / expected.abs().max())
        # Loose enough for the TF32 arithmetic that newer cards use by default. NaN fails too.
        if not error < 1e-2:
            raise ArithmeticError("{} computed a wrong result (relative error {})".format(name_of(device), error))
    return {"devices": [name_of(device) for device in devices]}


def check_python(_wanted: str) -> Facts:
    return {
        "version": platform.python_version(),
        "bits": struct.calcsize("P") * 8,
        "site_packages": sysconfig.get_paths()["purelib"],
    }


def check_origins(_wanted: str) -> Facts:
    """Where each package would come from in the user's own script. It runs none of them: one may be that script."""
    sys.path.insert(0, os.getcwd())
    try:
        specs = {name: importlib.util.find_spec(name) for name in ("torch", "torchvision", "torchaudio", "numpy")}
    finally:
        del sys.path[0]
    origins = {name: spec.origin for name, spec in specs.items() if spec and spec.origin and spec.has_location}
    return {"origins": origins, "user_site": site.getusersitepackages()}


def check_import(_wanted: str) -> Facts:
    torch = module("torch")
    kernels = getattr(torch._C, "_cuda_getArchFlags", str)() or ""
    return {
        "version": str(torch.__version__),
        "file": torch.__file__,
        "cuda": torch.version.cuda,
        "hip": getattr(torch.version, "hip", None),
        "kernels": kernels.split(),
    }


def check_device(wanted: str) -> Facts:
    torch = module("torch")
    devices = devices_of(wanted)
    # Asking for cuDNN's version loads it, and fails when it is not the one that torch was built with.
    cudnn = torch.backends.cudnn.version() if devices[0].type == "cuda" else None
    count = getattr(torch, wanted).device_count() if wanted in ("cuda", "xpu") else 0
    busy = [card for card in (torch.device(wanted, index) for index in range(count)) if card not in devices]
    return {
        "devices": [name_of(device) for device in devices],
        "busy": ["{} ({})".format(name_of(card), card.index) for card in busy],
        "cudnn": cudnn,
    }


def check_hip_devices(_wanted: str) -> Facts:
    """In HIP's own order, and all of them, so it must come before torch is imported."""
    for name in ("HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"):
        os.environ.pop(name, None)
    return {"targets": [target_of(device) for device in devices_of("cuda")]}


def check_elementwise(wanted: str) -> Facts:
    return compare(wanted, lambda a, b: (a * b + a).sin(), [256, 256], [256, 256])


def check_matmul(wanted: str) -> Facts:
    torch = module("torch")
    # One product that is known without torch, so that the CPU is not only compared with itself.
    known = torch.tensor([[1.0, 2.0], [3.0, 4.0]])
    if (known @ known).tolist() != [[7.0, 10.0], [15.0, 22.0]]:
        raise ArithmeticError("CPU computed a wrong result")
    return compare(wanted, lambda a, b: a @ b, [256, 384], [384, 128])


def check_convolution(wanted: str) -> Facts:
    return compare(wanted, module("torch").nn.functional.conv2d, [4, 8, 32, 32], [16, 8, 3, 3])


def check_backward(wanted: str) -> Facts:
    def gradient(images: Any, weights: Any) -> Any:
        weights = weights.detach().requires_grad_()
        module("torch").nn.functional.conv2d(images, weights).tanh().sum().backward()
        return weights.grad

    return compare(wanted, lambda images, weights: gradient(images, weights / 8), [4, 8, 16, 16], [8, 8, 3, 3])


def check_batch_norm(wanted: str) -> Facts:
    def normalise(images: Any) -> Any:
        return module("torch").nn.BatchNorm2d(8).to(images.device, images.dtype).train()(images).detach()

    return compare(wanted, normalise, [4, 8, 16, 16])


def check_lstm(wanted: str) -> Facts:
    def recur(sequence: Any) -> Any:
        torch = module("torch")
        torch.manual_seed(0)  # the same weights on every device
        return torch.nn.LSTM(16, 32).to(sequence.device, sequence.dtype)(sequence)[0].detach()

    return compare(wanted, recur, [8, 4, 16])


def check_numpy(_wanted: str) -> Facts:
    numpy = module("numpy")
    if (module("torch").from_numpy(numpy.arange(4.0)) * 2).numpy().tolist() != [0, 2, 4, 6]:
        raise ArithmeticError("The values changed between NumPy and torch")
    return {"version": numpy.__version__}


def check_torchvision(wanted: str) -> Facts:
    torch, torchvision = module("torch"), module("torchvision")
    boxes = torch.tensor([[0.0, 0, 10, 10], [1, 1, 10, 10], [20, 20, 30, 30]])
    scores = torch.tensor([0.9, 0.8, 0.7])
    for device in devices_of(wanted):
        if torchvision.ops.nms(boxes.to(device), scores.to(device), 0.5).tolist() != [0, 2]:
            raise ArithmeticError("torchvision's nms computed a wrong result")
    return {"version": torchvision.__version__}


def check_torchaudio(_wanted: str) -> Facts:
    return {"version": module("torchaudio").__version__}


def check_openmp(_wanted: str) -> Facts:
    """A second OpenMP runtime ends the process only once both have started their threads."""
    torch, numpy = module("torch"), module("numpy")
    torch.ones(1000, 1000).exp().sum()
    matrix = numpy.eye(600) + 1
    numpy.linalg.inv(matrix @ matrix)
    if importlib.util.find_spec("scipy"):
        module("scipy.linalg").inv(matrix)
    torch.ones(600, 600).mm(torch.ones(600, 600))
    return {}


def check_dataloader(_wanted: str) -> Facts:
    loader = module("torch.utils.data").DataLoader(list(range(64)), batch_size=8, num_workers=2)
    if [value for batch in loader for value in batch.tolist()] != list(range(64)):
        raise ArithmeticError("The DataLoader returned other values than it was given")
    return {}


def measure_gflops(device: Any, size: int, seconds: float) -> float:
    torch = module("torch")
    matrix = torch.randn(size, size, device=device)

    def multiply_for(duration: float) -> float:
        count, start = 0, time.perf_counter()
        while count == 0 or time.perf_counter() - start < duration:
            matrix.mm(matrix)
            if device.type != "cpu":
                getattr(torch, device.type).synchronize(device)  # or only the launch would be timed
            count += 1
        return count / (time.perf_counter() - start)

    multiply_for(seconds / 3)  # warms up: libraries load and clocks rise
    return multiply_for(seconds) * 2 * size**3 / 1e9


def check_benchmark(wanted: str) -> Facts:
    torch = module("torch")
    device = devices_of(wanted)[0]
    if device.type == "cpu":
        return {"cpu_gflops": measure_gflops(device, 1024, 0.3)}
    memory = getattr(torch, device.type).get_device_properties(device).total_memory
    # Three float32 matrices in a tenth of the card's memory, since the desktop uses it too.
    largest = min(8192, int((memory / 10 / 12) ** 0.5))
    # Doubled while the next product would take under 0.2 s, since Windows resets a card that is busy for 2 s.
    size = 512
    while 2 * size <= largest and 2 * (2 * size) ** 3 / 1e9 / measure_gflops(device, size, 0.03) < 0.2:
        size *= 2
    return {
        "cpu_gflops": measure_gflops(torch.device("cpu"), min(size, 2048), 1.0),
        "gpu_gflops": measure_gflops(device, size, 1.0),
    }


def check_unactivated(wanted: str) -> Facts:
    return check_matmul(wanted)


def report(event: Facts) -> None:
    # On a line of its own, whatever a library has printed before it.
    print("\n" + MARK + json.dumps(event), flush=True)


def main(wanted: str, *checks: str) -> None:
    # This script's folder is no part of the environment. An embedded Python has not added it.
    if os.path.isfile(os.path.join(sys.path[0], os.path.basename(__file__))):
        del sys.path[0]
    for check in checks:
        report({"check": check})
        try:
            report({"check": check, "facts": globals()["check_" + check](wanted)})
        except Exception:
            report({"check": check, "error": traceback.format_exc()})
            if check in ("import", "device"):
                return


if __name__ == "__main__":
    main(*sys.argv[1:])
