"""Installs a release in a throwaway folder and imports it, with no network and nothing else writable."""

import datetime
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from archive import keep
from index import Series, index_url
from library import Library
from table import Scopes

# 3.6 comes last because it ignores a module's __getattr__.
PYTHONS = ("3.7", "3.9", "3.11", "3.13", "3.6")


def python_for(series: Series, cache: Path) -> Path:
    names = " ".join(file.name for file in series.all_files)
    built = [one for one in PYTHONS if re.search(rf"-cp{one.replace('.', '')}-\S*manylinux\S*x86_64", names)]
    version = built[0] if built else "3.9" if series.file.day < "2025" else "3.13"
    prefix = cache / f"python-{version}"
    if not (prefix / "bin/python").exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--no-rc", "--root-prefix", str(cache / "mamba")]
        channel = ["--override-channels", "-c", "conda-forge"]
        subprocess.run([*create, "--prefix", str(prefix), *channel, f"python={version}"], check=True)
    return prefix / "bin/python"


def install(library: Library, series: Series, python: Path, target: Path, cache: Path) -> None:
    uv = cache / "uv/bin/uv"
    if not uv.exists():
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", str(cache / "uv"), "uv"], check=True)
    day = datetime.date.fromisoformat(max(file.day for file in series.all_files)) + datetime.timedelta(days=2)
    options = ["--quiet", "--no-cache", "--no-config", "--only-binary", ":all:", "--default-index", index_url()]
    places = ["--python", str(python), "--target", str(target), "--exclude-newer", str(day)]
    wanted = [f"{library.name}=={series.version}", *library.extras]
    subprocess.run([str(uv), "pip", "install", *options, *places, *wanted], check=True)


def ask(library: Library, series: Series, modules: set[str], asked: Scopes, cache: Path) -> bytes:
    python = python_for(series, cache)
    with tempfile.TemporaryDirectory(dir=cache) as name:
        folder = Path(name)
        install(library, series, python, folder / "site", cache)
        question = {"top": library.modules[0], "modules": modules, "scopes": asked, "gone": library.gone_errors}
        (folder / "question").write_text(json.dumps(question, default=sorted))
        # Beside the probe lie modules whose names could hide the library's own imports.
        (folder / "probe.py").write_bytes(Path(__file__).with_name("probe.py").read_bytes())
        sandbox = ["bwrap", "--unshare-net", "--ro-bind", "/", "/", "--dev", "/dev", "--bind", name, name]
        variables = {"PATH": "/usr/bin:/bin", "PYTHONPATH": f"{name}/site", "HOME": name, "TMPDIR": name}
        subprocess.run(
            [*sandbox, "--chdir", name, str(python), "-B", "probe.py", "question", "answer"],
            env={**variables, "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg", "LANG": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            timeout=600,
            check=True,
        )
        return (folder / "answer").read_bytes()


def imported_names(
    library: Library, series: Series, modules: set[str], asked: Scopes, cache: Path
) -> tuple[Scopes, Scopes]:
    """The names that it has, and those of them that are worth a place in the table."""
    kept = cache / "imports" / f"{library.name}-{series.version}.json"
    if not kept.exists():
        keep(kept, ask(library, series, modules, asked, cache))
    answer = {scope: names for scope, names in json.loads(kept.read_bytes()).items() if scope in asked}
    return {s: set(names["has"]) for s, names in answer.items()}, {s: set(n["offers"]) for s, n in answer.items()}
