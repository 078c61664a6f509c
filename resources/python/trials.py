"""Runs pieces of code, on Python 3.6 and later: trials.py SETTINGS NAME...

It reports as probe.py does. SETTINGS is a JSON file with the code of each name, and the seconds that one may take.
"""

import faulthandler
import importlib
import json
import os
import sys
import traceback
from typing import Any, Dict, List


def report(event: Dict[str, Any]) -> None:
    print("\n@@torch-setup " + json.dumps(event), file=sys.__stdout__, flush=True)


def load(module: str, names: List[str]) -> None:
    loaded = __import__(module, fromlist=names)
    for name in names:
        if name != "*" and not hasattr(loaded, name):
            raise ImportError("cannot import name {!r} from {!r}".format(name, module))


def look_up(dotted: str) -> None:
    name, *parts = dotted.split(".")
    found = importlib.import_module(name)
    for part in parts:
        name += "." + part
        found = getattr(found, part) if hasattr(found, part) else importlib.import_module(name)


def main(settings_path: str, *names: str) -> None:
    with open(settings_path, encoding="utf-8") as file:
        settings = json.load(file)
    # This script's folder is no part of the environment. An embedded Python has not added it.
    if os.path.isfile(os.path.join(sys.path[0], os.path.basename(__file__))):
        del sys.path[0]
    del sys.argv[1:]  # some libraries parse them
    for name in names:
        report({"check": name})
        faulthandler.dump_traceback_later(settings["seconds"], exit=True)
        try:
            exec(settings["code"][name], {"load": load, "look_up": look_up})
            report({"check": name, "facts": {}})
        except BaseException as error:
            absent = error.name if isinstance(error, ModuleNotFoundError) else None
            report({"check": name, "facts": {"absent": absent}, "error": traceback.format_exc()})


if __name__ == "__main__":
    main(*sys.argv[1:])
