"""What is installed is what the plan showed, under the same limits with either installer."""

import random
import signal

import pytest
from support import wheels
from support.commands import add, both_installers
from support.environments import publish, site, uv, versions_in, write
from support.program import snapshot

pytestmark = pytest.mark.slow
NAMES = ["alpha", "beta", "gamma", "delta", "omega"]
VERSIONS = ["1.0", "2.0", "3.0"]


def random_requirement(chance, name):
    return name + chance.choice(["", "", "", ">=2", "<3", "<2", "==2.0"])


def publish_at_random(chance, index, label, names):
    """Each module says which file it came from. A package needs only later ones, so there is no cycle."""
    for name in names:
        for version in chance.sample(VERSIONS, chance.randint(2, 3)):
            later = [each for each in NAMES[NAMES.index(name) + 1 :] if chance.random() < 0.3]
            needs = [random_requirement(chance, each) for each in later]
            publish(index, name, version, needs, source=f"# {version} {label}")


def files_installed(env):
    return {name: path.read_text()[2:] for name in NAMES if (path := site(env) / f"{name}.py").exists()}


@both_installers
@pytest.mark.parametrize("seed", [*range(6), *(pytest.param(each, marks=pytest.mark.deep) for each in range(6, 60))])
def test_what_is_installed_equals_the_plan_or_nothing_changes(gpu_pc, env, server, new_server, seed, installer):
    chance, lab, fork = random.Random(seed), new_server(), new_server()
    lab.missing_status = server.missing_status = 404
    publish_at_random(chance, server, "public", NAMES)
    private = chance.sample(NAMES, chance.randint(0, 2))
    publish_at_random(chance, lab, "lab", private)
    for name in chance.sample(NAMES, chance.randint(0, 3)):
        if chance.random() < 0.3:
            uv(env, publish(fork, name, "2.0", source="# 2.0 own"))
        else:
            uv(env, "--no-deps", "--index-url", f"{server.url}/simple", name)
    lines = [random_requirement(chance, name) for name in chance.sample(NAMES, chance.randint(1, 3))]
    if chance.random() < 0.3:
        lines[0] = (
            f"{lines[0][:5].rstrip('<>=')} @ {publish(fork, lines[0][:5].rstrip('<>='), '2.5', source='# 2.5 fork')}"
        )
    forked = lines[0].split()[0] if "@" in lines[0] else None
    lines += [f"--extra-index-url {lab.url}/simple"] if private else []
    repo = write(gpu_pc.folder / "repo", {"requirements.txt": "\n".join(lines)})
    wanted = ["--prefix", env, "--project", repo, "--installer", installer]

    before, everything = files_installed(env), snapshot(env)
    plan = gpu_pc("plan", *wanted)
    assert snapshot(env) == everything
    labels = {lab.url: "lab", fork.url: "fork"}
    planned = {}
    for each in plan.get("packages", []):
        if each["name"] in NAMES and each.get("version"):
            label = next((label for url, label in labels.items() if url in each["origin"]), "public")
            planned[each["name"]] = f"{each['version']} {label}"
    answer = gpu_pc("install", *wanted, "--yes")
    after = files_installed(env)
    if plan.status != 0:
        assert (answer.status != 0, after) == (True, before), answer
        return
    assert after == before | planned, (lines, plan, answer)
    assert (answer.status == 0) or plan.note("package-refused") or plan.note("breaks-installed"), (lines, answer)
    assert not [name for name, file in before.items() if "own" in file and name != forked and after[name] != file]
    assert not [name for name in private if "public" in planned.get(name, "")]


@both_installers
def test_a_late_conflict_keeps_the_catalogs_limits(gpu_pc, server, tmp_path, installer):
    publish(server, "diffusers", "0.25.0", ["huggingface-hub", "shared"])
    for name, version in [("huggingface_hub", "0.25.2"), ("huggingface_hub", "1.0"), ("shared", "1"), ("shared", "2")]:
        publish(server, name, version)
    wheels.folder_package(tmp_path / "repo/late", "late", ["shared<2"])
    repo = write(tmp_path / "repo", {"requirements.txt": "diffusers==0.25.0\n./late\n"})
    installed = versions_in(gpu_pc.install("env", "--project", repo, "--installer", installer))
    assert (installed["huggingface_hub"], installed["shared"]) == ("0.25.2", "1")


@both_installers
def test_an_extra_is_added_and_a_change_of_nothing_keeps_the_undo(gpu_pc, env, server, installer):
    server.publish("/simple", *wheels.wheel("base", "2.9.0.post0", {"base.py": ""}, ["more; extra == 'x'"], extras="x"))
    publish(server, "more")
    for requirement in ("base", "base[x]", "base==2.9.0.post0"):
        assert add(gpu_pc, env, requirement, "--installer", installer).status == 0
    assert "more" in versions_in(env)
    assert gpu_pc("undo", "--prefix", env, "--yes").status == 0
    assert ("base" in versions_in(env), "more" in versions_in(env)) == (True, False)


def test_a_late_need_that_breaks_an_installed_package_is_rolled_back(gpu_pc, env, server, tmp_path):
    for version in ("1", "2"):
        publish(server, "shared", version)
    publish(server, "user", requires=["shared>=2"])
    assert add(gpu_pc, env, "user").status == 0
    before = versions_in(env)
    wheels.folder_package(tmp_path / "repo/late", "late", ["shared<2"])
    repo = write(tmp_path / "repo", {"requirements.txt": "./late\n"})
    answer = gpu_pc("install", "--prefix", env, "--project", repo, "--yes")
    assert (answer.status != 0, versions_in(env)) == (True, before), answer


def test_nothing_is_built_for_a_torch_that_failed_its_check(gpu_pc, server, tmp_path):
    wheels.publish_build(server, "cu126", more={"torch/__init__.py": "raise OSError('broken')"})
    wheels.folder_package(tmp_path / "repo/ops", "ops", build=f"open({str(tmp_path / 'built')!r}, 'w')")
    repo = write(tmp_path / "repo", {"requirements.txt": "./ops\n"})
    answer = gpu_pc("install", "--env", "venv", "--prefix", tmp_path / "env", "--project", repo, "--yes")
    assert (answer.status != 0, (tmp_path / "built").exists()) == (True, False), answer


def test_a_date_replaces_or_names_what_is_newer(gpu_pc, env, server):
    for version in ("1.0", "2.0"):
        publish(server, "lib", version)
    server.date_files({"lib-2.0": "2026-12-01"})
    assert add(gpu_pc, env, "lib").status == 0
    answer = gpu_pc("install", "--prefix", env, "--with", "lib", "--as-of", "2026-11-01", "--yes")
    assert (answer.status, versions_in(env)["lib"]) == (0, "1.0"), answer


@both_installers
def test_a_mirror_that_refuses_the_solver_is_replaced_by_the_next(gpu_pc, server, new_server, installer):
    refusing = new_server()
    sources = wheels.publish_index(refusing) | {"torch": [server.url + "/whl/{variant}"]}
    for each in (refusing, server):
        publish(each, "lib")
    refusing.replies[".whl"] = (403, "No")
    server.slow_path = "/simple/numpy/"
    gpu_pc.use_sources(sources | {"pypi": [refusing.url + "/simple", server.url + "/simple"]})
    answer = gpu_pc("plan", "--env", "venv", "--with", "lib", "--installer", installer)
    assert ("lib", "1.0") in [(each["name"], each["version"]) for each in answer["packages"]], answer


def test_a_frozen_pin_of_torchs_own_cuda_packages_is_left_to_torch(gpu_pc, tmp_path):
    repo = write(tmp_path / "repo", {"requirements.txt": "torch\ncuda-toolkit==12.1.0\ncuda-bindings==12.1.0\n"})
    answer = gpu_pc("plan", "--env", "venv", "--project", repo)
    assert (answer.status, answer.note("package-refused"), answer.note("packages-unchecked")) == (0, "", ""), answer


def test_a_long_plan_says_what_it_is_doing_and_can_be_cancelled(gpu_pc, server):
    publish(server, "lib")
    server.slow_path, server.slow_seconds = "/simple/lib/", 600
    running = gpu_pc.start("plan", "--env", "venv", "--with", "lib")
    running.wait_until(lambda: "Working out the packages" in running.err.read_text())
    running.signal(signal.SIGINT)
    assert (running.answer().outcome, gpu_pc.processes()) == ((130, "cancelled"), {})


def test_an_add_that_breaks_an_import_which_worked_is_rolled_back(gpu_pc, env, server):
    publish(server, "shared", "1", source="OLD = 1")
    publish(server, "user", requires=["shared"], source="from shared import OLD")
    assert add(gpu_pc, env, "user").status == 0
    publish(server, "shared", "2")
    answer = add(gpu_pc, env, "shared>=2")
    assert (answer.status, "user" in answer.stderr, versions_in(env)["shared"]) == (1, True, "1"), answer


def test_an_upgrade_keeps_the_users_extension_and_names_it_or_goes_back(gpu_pc, server, tmp_path):
    wheels.publish_build(server, release="2.13.0", vision="0.28.0")
    publish(server, "ops", "9.0")
    env = gpu_pc.install("env", "--torch", "2.13")
    files = {"ops/__init__.py": "import torch; assert torch.__version__.startswith('2.13')", "ops/_C.so": ""}
    name, content = wheels.wheel("ops", "1.0", files)
    uv(env, write(tmp_path, {name: content}) / name)
    answer = gpu_pc("upgrade", "--prefix", env, "--yes")
    assert (answer.status, "ops" in answer.stderr, gpu_pc.python(env, "-c", "import ops").returncode) == (1, True, 0)
    answer = gpu_pc("upgrade", "--prefix", env, "--torch", "2.14.1", "--yes")
    assert (answer.status, "ops" in answer.note("may-break-installed"), versions_in(env)["ops"]) == (0, True, "1.0")
