"""The commands that many tests give in the same way."""

import pytest

both_installers = pytest.mark.parametrize("installer", ["uv", "pip"])


def planned(pc, project, *options):
    """The version of each package in the project's plan."""
    answer = pc("plan", "--env", "venv", "--project", project, *options)
    assert answer.status == 0, answer
    return {each["name"]: each["version"] for each in answer["packages"]}


def install(pc, project, *options):
    return pc("install", "--env", "venv", "--prefix", pc.folder / "env", "--project", project, "--yes", *options)


def add(pc, env, *words):
    return pc("add", "--prefix", env, "--yes", *words)
