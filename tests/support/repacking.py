"""Makes a conda package again with few files, since an environment costs by the file, above all under Wine."""

import json
import subprocess
import zipfile
from fnmatch import fnmatch

UNUSED = (
    *("share/*", "*include/*/*", "*.pdb", "*.lib", "*api-ms-*", "lib/libpython*", "*.pyc"),
    *(f"*/{module}/*" for module in ("idlelib", "lib2to3", "turtledemo", "tkinter", "test", "pydoc_data")),
)
# Python finds its home by os.py, conda writes that home into _sysconfigdata, and the others have data beside them.
NOT_ZIPPED = ("os.py", "_sysconfigdata*", "config-*", "venv/*", "ensurepip/*", "site-packages/*")
ZIP_COMPILED = """import py_compile, sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as archive:
    for name in sys.argv[2:]:
        archive.write(py_compile.compile(name, doraise=True), name + "c")
"""


def matches(path, patterns):
    return any(fnmatch(path, pattern) for pattern in patterns)


def used_entries(folder):
    entries = json.loads((folder / "info/paths.json").read_text())["paths"]
    return [entry for entry in entries if not matches(entry["_path"], UNUSED)]


def list_entries(folder, entries):
    (folder / "info/paths.json").write_text(json.dumps({"paths": entries, "paths_version": 1}))


def zip_standard_library(folder, version, compiler):
    """As in Python's embeddable build. `compiler` is a Python of that version which runs here."""
    name = f"python{version.replace('.', '')}.zip"
    library, archive = ("Lib/", name) if (folder / "Lib").exists() else (f"lib/python{version}/", f"lib/{name}")
    entries = used_entries(folder)
    modules = {entry["_path"].removeprefix(library) for entry in entries if fnmatch(entry["_path"], library + "*.py")}
    modules = {each for each in modules if not matches(each, NOT_ZIPPED)}
    subprocess.run([compiler, "-I", "-c", ZIP_COMPILED, folder / archive, *modules], cwd=folder / library, check=True)
    added = {"_path": archive, "path_type": "hardlink", "size_in_bytes": (folder / archive).stat().st_size}
    list_entries(folder, [added, *(each for each in entries if each["_path"].removeprefix(library) not in modules)])


def repack(folder, package):
    entries = used_entries(folder)
    list_entries(folder, entries)
    info = [str(path.relative_to(folder)) for path in folder.glob("info/*.json") if "repodata" not in path.name]
    with zipfile.ZipFile(package, "w") as archive:
        archive.writestr("metadata.json", '{"conda_pkg_format_version": 2}')
        for part, files in {"info": info, "pkg": [entry["_path"] for entry in entries]}.items():
            name = f"{part}-{package.stem}.tar.zst"
            subprocess.run(["cmake", "-E", "tar", "c", name, "--zstd", "--", *files], cwd=folder, check=True)
            archive.write(folder / name, name)
