"""torch-newest.txt, against which the program compares a torch that is newer than the table."""

from archive import is_test
from release import Release, is_public

DEEPEST = 3
MUCH_USED = {
    "torch.autograd",
    "torch.cuda",
    "torch.cuda.amp",
    "torch.jit",
    "torch.nn.functional",
    "torch.nn.modules",
    "torch.nn.utils",
    "torch.onnx",
    "torch.optim",
    "torch.optim.lr_scheduler",
    "torch.utils.data",
}


def baseline_text(label: str, release: Release) -> str:
    lines = []
    for module, path in release.paths.items():
        if "._" in module or module.count(".") > DEEPEST or is_test(module):
            continue
        names: set[str] = set()
        if module in MUCH_USED:
            summary = release.files[path]
            names = {name for name, origins in summary.imported.items() if release.is_passed_on(name, origins)}
            names = names.union(summary.functions, summary.classes, summary.assigned) - summary.deleted
        lines.append(" ".join([path, *sorted(filter(is_public, names))]))
    return "\n".join([f"release {label}", *sorted(lines)]) + "\n"
