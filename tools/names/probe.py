"""Runs beside an installed release, on Python 3.6 or later, and tells which of the asked names it has.

Usage: probe.py QUESTION.json ANSWER.json
"""

import importlib
import json
import os
import sys
import types
import warnings
from typing import Any


def has(owner: Any, name: str, gone_errors: "list[str]") -> bool:
    try:
        getattr(owner, name)
    except AttributeError:
        return False
    except BaseException as error:
        # The name may only want an optional dependency.
        return type(error).__name__ not in gone_errors
    return True


def find(spelling: str, modules: "set[str]") -> Any:
    if spelling in modules:
        return importlib.import_module(spelling)
    parent, _, name = spelling.rpartition(".")
    return getattr(find(parent, modules), name)


def is_offered(owner: Any, scope: str, name: str) -> bool:
    """Most of what a module holds is what it has imported for its own use."""
    if name.startswith("_"):
        return False
    if isinstance(owner, type) or "." not in scope or name in (vars(owner).get("__all__") or ()):
        return True
    value = vars(owner).get(name)
    if isinstance(value, types.ModuleType):
        return False
    home = str(getattr(value, "__module__", ""))
    return home == scope or ("__path__" in vars(owner) and home.split(".")[0] == scope.split(".")[0])


def main() -> None:
    warnings.simplefilter("ignore")
    with open(sys.argv[1]) as file:
        question = json.load(file)
    modules = set(question["modules"])
    importlib.import_module(question["top"])
    answer = {}
    for scope, asked in sorted(question["scopes"].items()):
        try:
            owner = find(scope, modules)
            if isinstance(owner, (type, types.ModuleType)):
                held = set(dir(owner))
                answer[scope] = {
                    "has": sorted(held | {name for name in set(asked) - held if has(owner, name, question["gone"])}),
                    "offers": sorted(name for name in held if is_offered(owner, scope, name)),
                }
                if not isinstance(owner, type):
                    # A module's own __dir__ can list names that are gone.
                    stale = {name for name in held - set(vars(owner)) if not has(owner, name, question["gone"])}
                    answer[scope] = {key: sorted(set(names) - stale) for key, names in answer[scope].items()}
        except BaseException:
            # With no answer, the source decides.
            continue
    with open(sys.argv[2], "w") as file:
        json.dump(answer, file)
    # Some modules start threads that never end.
    os._exit(0)


if __name__ == "__main__":
    main()
