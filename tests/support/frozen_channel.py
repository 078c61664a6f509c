"""conda-forge's own Python and pip, fetched once for each build folder, trimmed, and then served from loopback."""

import fcntl
import hashlib
import json
import os
import shutil
import subprocess
import zlib
from pathlib import Path

from . import conda, repacking
from .program import NATIVE_BUILD

SOLVES = (
    ("linux-64", "python=3.12", "pip"),
    ("linux-64", "python=3.11"),  # compiles the standard library for Windows' 3.11
    ("linux-64", "micromamba=2.9.0"),  # for a bundle that Windows makes
    ("win-64", "python=3.12", "pip"),
    ("win-64", "python=3.11", "pip"),
)
# Neither pip nor the stand-in torch uses these.
UNUSED = {"tk", "tzdata", "ncurses", "readline", "libsqlite", "ld_impl_linux-64", "setuptools", "wheel"}
UNUSED |= {"bzip2", "liblzma", "libnsl", "libxcrypt", "libpython", "vc", "vcomp14", "packaging"}
RECIPE = Path(__file__).read_bytes() + Path(repacking.__file__).read_bytes()
FOLDER = NATIVE_BUILD / f"conda-{zlib.crc32(RECIPE):x}"


def fetch(subdir, *specs):
    command = ["micromamba", "create", "--yes", "--json", "--no-rc", "--download-only", "--platform", subdir]
    command += ["--root-prefix", FOLDER, "--prefix", FOLDER / "unused", "--override-channels", "-c", "conda-forge"]
    variables = os.environ | {"CONDA_OVERRIDE_WIN": "10", "CONDA_PKGS_DIRS": str(FOLDER / "pkgs")}
    answer = subprocess.check_output([*command, *specs], env=variables)
    return json.loads(answer)["actions"]["LINK"]


def unpacked(record):
    (folder,) = FOLDER.glob("pkgs/*/*/conda-forge/{subdir}/{name}-{version}-{build}".format(**record))
    return folder


def trimmed(record):
    """Writes the package, and gives its entry in the index."""
    package = FOLDER / record["subdir"] / f"{unpacked(record).name}.conda"
    package.parent.mkdir(exist_ok=True)
    repacking.repack(unpacked(record), package)
    content = package.read_bytes()
    return {key: value for key, value in record.items() if key not in ("url", "channel")} | {
        "fn": package.name,
        "depends": [each for each in record["depends"] if each.split()[0] not in UNUSED],
        "size": len(content),
        **{kind: hashlib.new(kind, content).hexdigest() for kind in ("md5", "sha256")},
    }


def entries():
    FOLDER.mkdir(parents=True, exist_ok=True)
    with (FOLDER / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        listing = FOLDER / "entries.json"
        if not listing.exists():
            records = {record["url"]: record for solve in SOLVES for record in fetch(*solve)}.values()
            for record in records:
                if record["name"] == "python":
                    version = record["version"].rpartition(".")[0]
                    (python,) = FOLDER.glob(f"pkgs/*/*/*/linux-64/python-{version}.*/bin/python{version}")
                    repacking.zip_standard_library(unpacked(record), version, python)
            listing.write_text(json.dumps([trimmed(each) for each in records if each["name"] not in UNUSED]))
            shutil.rmtree(FOLDER / "pkgs")
        return json.loads(listing.read_text())


def publish(server):
    """Returns the channel's address."""
    packages = [(entry["fn"], FOLDER / entry["subdir"] / entry["fn"], entry) for entry in entries()]
    conda.publish_channel(server, "/conda-forge", packages)
    return server.url + "/conda-forge"
