"""conda-forge's own Python and pip, fetched once for each build folder, trimmed, and then served from loopback."""

import fcntl
import hashlib
import json
import os
import shutil
import subprocess
import zipfile
import zlib
from fnmatch import fnmatch
from pathlib import Path

from . import conda
from .program import NATIVE_BUILD

SOLVES = (
    ("linux-64", "python=3.12", "pip"),
    ("linux-64", "micromamba=2"),  # for a bundle that Windows makes
    ("win-64", "python=3.12", "pip"),
    ("win-64", "python=3.11", "pip"),
)
# Making an environment costs by the file, above all under Wine. Neither pip nor the stand-in torch uses these.
UNUSED_PACKAGES = {"tk", "tzdata", "ncurses", "readline", "libsqlite", "ld_impl_linux-64", "setuptools", "wheel"}
UNUSED_FILES = (
    *("info/recipe/*", "info/test/*", "info/licenses/*", "share/*", "*include/*/*", "*.pdb", "*.lib", "*/api-ms-*"),
    *(f"*/{module}/*" for module in ("idlelib", "lib2to3", "turtledemo", "tkinter", "test", "pydoc_data")),
    *("api-ms-*", "*.opt-?.pyc", "*/encodings/__pycache__/[!_au]*", "lib/libpython*"),
)
FOLDER = NATIVE_BUILD / f"conda-{zlib.crc32(Path(__file__).read_bytes()):x}"


def fetch(subdir, *specs):
    command = ["micromamba", "create", "--yes", "--json", "--no-rc", "--download-only", "--platform", subdir]
    command += ["--root-prefix", FOLDER, "--prefix", FOLDER / "unused", "--override-channels", "-c", "conda-forge"]
    variables = os.environ | {"CONDA_OVERRIDE_WIN": "10", "CONDA_PKGS_DIRS": str(FOLDER / "pkgs")}
    answer = subprocess.check_output([*command, *specs], env=variables)
    return json.loads(answer)["actions"]["LINK"]


def is_used(path):
    return not any(fnmatch(path, pattern) for pattern in UNUSED_FILES)


def repack(folder, package):
    """With CMake's tar, which keeps the times of the files: the compiled modules are valid only with them."""
    listing = json.loads((folder / "info/paths.json").read_text())
    listing["paths"] = [entry for entry in listing["paths"] if is_used(entry["_path"])]
    (folder / "info/paths.json").write_text(json.dumps(listing))
    parts = {"info": ["info/index.json", "info/paths.json"], "pkg": [entry["_path"] for entry in listing["paths"]]}
    parts["info"] += ["info/link.json"] * (folder / "info/link.json").exists()
    with zipfile.ZipFile(package, "w") as archive:
        archive.writestr("metadata.json", '{"conda_pkg_format_version": 2}')
        for part, files in parts.items():
            name = f"{part}-{package.stem}.tar.zst"
            subprocess.run(["cmake", "-E", "tar", "c", name, "--zstd", "--", *files], cwd=folder, check=True)
            archive.write(folder / name, name)


def trimmed(record):
    """Writes the package, and gives its entry in the index."""
    name = "{name}-{version}-{build}".format(**record)
    (folder,) = FOLDER.glob(f"pkgs/*/*/conda-forge/{record['subdir']}/{name}")
    package = FOLDER / record["subdir"] / f"{name}.conda"
    package.parent.mkdir(exist_ok=True)
    repack(folder, package)
    content = package.read_bytes()
    return {key: value for key, value in record.items() if key not in ("url", "channel")} | {
        "fn": package.name,
        "depends": [each for each in record["depends"] if each.split()[0] not in UNUSED_PACKAGES],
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
            listing.write_text(json.dumps([trimmed(each) for each in records if each["name"] not in UNUSED_PACKAGES]))
            shutil.rmtree(FOLDER / "pkgs")
        return json.loads(listing.read_text())


def publish(server):
    """Returns the channel's address."""
    packages = [(entry["fn"], FOLDER / entry["subdir"] / entry["fn"], entry) for entry in entries()]
    conda.publish_channel(server, "/conda-forge", packages)
    return server.url + "/conda-forge"
