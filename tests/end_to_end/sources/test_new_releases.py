"""Releases that the built-in catalog lacks, and nightly builds."""

import json
import shutil
import zipfile

import pytest
from support import wheels
from support.environments import site
from support.indexes import KERNELS, days_ago, publish_nightly, publish_release, publish_rocm
from support.program import ROOT
from support.server import Faults

NEW_DRIVER = "NVIDIA GeForce RTX 4060|640.10|13 6|8 9|8188|288210de"
UNKNOWN_CARD = "NVIDIA GeForce RTX 6070|640.10|13 6|13 0|12288|3f0010de"


def chosen(pc, *words):
    plan = pc("plan", *words)
    assert plan.status == 0, plan
    return plan["build"]["torch"]


def forget_the_last_check(pc):
    path = pc.home / "releases.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"checks": {}}))


def without_newest(folder, *releases):
    """A folder for TORCH_SETUP_CATALOG. Gives the whole catalog's rows too."""
    file = json.loads((ROOT / "resources/catalog/releases.json").read_text())
    folder.mkdir()
    kept = [row for row in file["releases"] if row["torch"] not in releases]
    (folder / "releases.json").write_text(json.dumps(file | {"releases": kept}))
    return {row["torch"]: row for row in file["releases"]}


def test_a_release_is_recommended_from_two_weeks_on_with_the_partner_that_admits_it(gpu_pc, server):
    publish_release(server, "3.1.0", "1.1.0", age=15)
    publish_release(server, "3.2.0", "1.2.0", age=12)
    plan = gpu_pc("plan")
    assert (plan["build"]["torch"], plan["build"]["torchvision"]) == ("3.1.0+cu126", "1.1.0+cu126")
    assert (plan["build"]["learnt"], plan["build"]["untested"]) == (True, False)
    assert [each["torch"] for each in plan["alternatives"] if each["untested"]] == ["3.2.0+cu126"]
    young = gpu_pc("plan", "--with", "torch>=3.2")
    assert young["build"]["torch"] == "3.2.0+cu126"
    assert str(days_ago(-2)) in young.note("untested")


def test_learning_reads_a_small_part_once_and_serves_without_a_network(gpu_pc, server):
    publish_release(server, "3.1.0", "1.1.0", size=30_000_000, extra_files=13_000)
    assert chosen(gpu_pc) == "3.1.0+cu126"
    assert server.sent("torch-3.1.0") < 1_400_000
    before = server.sent("torch-3.1.0")
    server.traffic.targets.clear()
    assert chosen(gpu_pc) == "3.1.0+cu126"
    assert "/whl/torch/" not in server.traffic.targets
    assert server.sent("torch-3.1.0") - before == 1  # to see that it is there
    assert chosen(gpu_pc, "--offline") == "3.1.0+cu126"


def test_a_project_avoids_a_learnt_release_that_has_lost_a_name_which_it_uses(gpu_pc, server, tmp_path):
    known = [line.split() for line in (ROOT / "resources/names/torch-newest.txt").read_text().splitlines()[1:]]
    kept = [words for words in known if words[0] not in ("torch/hub.py", "torch/__init__.py", "torch/version.py")]
    modules = {path: " ".join(set(names) - {"GradScaler"}) for path, *names in kept}
    publish_release(server, "3.1.0", "1.1.0", more=modules)
    uses = {"torch.cuda.amp.autocast()": "3.1.0", "torch.cuda.amp.GradScaler()": "2.14.1", "torch.hub.load()": "2.14.1"}
    for code, release in uses.items():
        (tmp_path / "repo").mkdir(exist_ok=True)
        (tmp_path / "repo/main.py").write_text(f"import torch\n{code}\n")
        assert chosen(gpu_pc, "--project", tmp_path / "repo") == f"{release}+cu126"


def test_a_wheel_past_two_gigabytes_is_read_too(gpu_pc, server, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 100)  # so that a small one has the same records
    publish_release(server, "3.1.0", "1.1.0")
    assert chosen(gpu_pc) == "3.1.0+cu126"


def test_a_late_patch_and_a_late_variant_are_full_members(gpu_pc, server):
    publish_release(server, "2.14.2", "0.29.2", needs_torch=">=2.14")
    publish_release(server, "2.16.0", "0.29.2", "cu136")
    assert chosen(gpu_pc) == "2.14.2+cu126"
    assert chosen(gpu_pc, "--with", "torch>2.14.1rc1,<2.15") == "2.14.2+cu126"
    gpu_pc.env["STAND_IN_SMI"] = NEW_DRIVER
    assert chosen(gpu_pc) == "2.16.0+cu136"
    assert "13.4" in json.dumps(gpu_pc("plan", "--env", "conda", "--toolkit")["steps"])


def test_a_release_of_today_is_found_by_its_name_although_the_last_check_is_fresh(gpu_pc, server):
    assert chosen(gpu_pc) == "2.14.1+cu126"
    publish_release(server, "3.1.0", "1.1.0", age=0)
    assert chosen(gpu_pc, "--torch", "3.1") == "3.1.0+cu126"
    assert gpu_pc("plan", "--torch", "3.7").outcome == (3, "no-such-build")


@pytest.mark.parametrize(
    ("options", "why"), [({"kernels": ()}, "assumed"), ({"variant": "cu140"}, "which driver CUDA 14.0")]
)
def test_what_is_not_known_in_full_is_offered_and_never_recommended(gpu_pc, server, options, why):
    gpu_pc.env["STAND_IN_SMI"] = NEW_DRIVER.replace("13 6", "14 0")
    publish_release(server, "3.1.0", "1.1.0", age=300, **options)
    assert chosen(gpu_pc) == "2.14.1+cu126"
    assert why in gpu_pc("plan", "--torch", "3.1").note("untested")


def test_a_yanked_release_is_passed_over(gpu_pc, server):
    publish_release(server, "3.1.0", "1.1.0")
    assert chosen(gpu_pc) == "3.1.0+cu126"
    publish_release(server, "3.1.0", "1.1.0", yanked=True)
    assert chosen(gpu_pc) == "2.14.1+cu126"
    forget_the_last_check(gpu_pc)
    assert "3.1.0" not in json.dumps(gpu_pc("plan"))


def test_bad_or_absent_data_leaves_the_built_in_catalog_in_charge(gpu_pc, server):
    publish_release(server, "3.1.0", "1.1.0")
    server.files["/whl/cu126/torchvision-1.1.0+cu126-py3-none-any.whl"] = wheels.noise(5000)
    plan = gpu_pc("plan")
    assert (plan["build"]["torch"], "3.1.0+cu126" in plan.note("releases-unread")) == ("2.14.1+cu126", True)
    (gpu_pc.home / "releases.json").write_text('{"format": 1, "checks": {}, "releases": [{"torch": "soon"}, 3]')
    assert "cannot be read" in gpu_pc("plan").note("releases-unread")
    (gpu_pc.home / "releases.json").write_text('{"format": 2}')
    assert chosen(gpu_pc) == "2.14.1+cu126"
    assert (gpu_pc.home / "releases.json").read_text() == '{"format": 2}'


def test_a_source_that_stalls_does_not_hold_the_plan_up(gpu_pc, server):
    publish_release(server, "3.1.0", "1.1.0")
    server.faults = Faults(only="torchvision-1.1.0", then="stall")
    plan = gpu_pc("plan")
    assert (plan["build"]["torch"], "3.1.0" in plan.note("releases-unread")) == ("2.14.1+cu126", True)
    server.faults = Faults()
    assert chosen(gpu_pc, "--torch", "3.1.0") == "3.1.0+cu126"


@pytest.mark.parametrize("page", ["/whl/torch/", "/whl/cu126/torchvision/"])
@pytest.mark.parametrize("rival", ["amd", "torch"])
def test_pytorchs_index_is_not_dropped_for_being_slower_than_another(gpu_pc, server, new_server, page, rival):
    publish_release(server, "3.1.0", "1.1.0")
    quick = new_server()
    others = {"amd": [publish_rocm(quick, "linux", 0.001)], "torch": wheels.publish_index(quick)["torch"]}
    sources = wheels.publish_index(server)
    gpu_pc.use_sources(sources | {rival: sources.get(rival, []) + others[rival]})
    server.slow_path, server.slow_seconds = page, 0.6
    build = gpu_pc("plan", "--torch", "3.1")["build"]
    assert (build["torch"], build["torchvision"]) == ("3.1.0+cu126", "1.1.0+cu126")
    assert chosen(gpu_pc) == "3.1.0+cu126"


def test_a_build_whose_torchvision_page_did_not_answer_is_not_kept(gpu_pc, server, new_server):
    publish_release(server, "3.1.0", "1.1.0")
    gpu_pc.use_sources({"torch": [wheels.publish_index(each)["torch"][0] for each in (server, new_server())]})
    server.slow_path, server.slow_seconds = "/whl/cu126/torchvision/", 3
    assert "3.1.0" in gpu_pc("plan").note("releases-unread")
    assert json.loads((gpu_pc.home / "releases.json").read_text())["releases"] == []


def test_a_learnt_torch_gets_the_triton_for_windows_that_its_metadata_names(gpu_pc, server):
    publish_release(server, "3.1.0", "1.1.0", needs=['triton~=4.2.0; platform_system == "Linux"'])
    for version in ("3.8.0", "4.2.0.post30", "4.3.0"):
        server.publish("/simple", *wheels.wheel("triton_windows", version, {"triton.py": ""}))
    (gpu_pc.folder / "pc.json").write_text('{"os": "windows", "driver": "560.94", "gpus": [{"name": "RTX 3060"}]}')
    plan = gpu_pc("plan", "--machine", "pc.json", "--with", "triton")
    versions = {each["name"]: each["version"] for each in plan["packages"]}
    assert (versions["torch"], versions["triton-windows"]) == ("3.1.0+cu126", "4.2.0.post30")


@pytest.mark.slow
def test_a_learnt_release_is_repaired_and_never_downgraded_for_a_lagging_mirror(gpu_pc, server, new_server):
    publish_release(server, "3.1.0", "1.1.0")
    publish_release(server, "3.1.0", "1.1.0", "cpu")
    env = gpu_pc.install("env", "--variant", "cpu", "--packages", "torch")
    lagging = new_server()
    sources = wheels.publish_index(lagging)
    for _ in ("while it is known", "and when it is not"):
        answer = gpu_pc("repair", "--prefix", env, "--variant", "cu126", "--source", sources["torch"][0], "--yes")
        assert (answer.outcome, "--torch 2.14.1" in answer["error"]["next"]) == ((3, "sources-lag"), True)
        (gpu_pc.home / "releases.json").unlink()
    assert gpu_pc("install", "--prefix", env, "--variant", "cu126", "--yes")["build"]["torchvision"] == "1.1.0+cu126"
    (site(env) / "torchvision/__init__.py").write_text("raise RuntimeError('operator torchvision::nms does not exist')")
    assert gpu_pc("repair", "--prefix", env, "--yes").status == 0
    assert (site(env) / "torchvision-1.1.0+cu126.dist-info").exists()


@pytest.mark.slow
def test_the_downloaded_files_confirm_or_discredit_what_was_learnt(gpu_pc, server):
    publish_release(server, "3.1.0", "1.1.0", kernels=(80, 90))
    server.faults = Faults(only="torch-3.1.0", ignore_range=True)
    assert "assumed" in gpu_pc("plan", "--torch", "3.1").note("untested")
    gpu_pc.install("first", "--torch", "3.1")
    assert chosen(gpu_pc) == "3.1.0+cu126"
    assert json.loads((gpu_pc.home / "releases.json").read_text())["releases"][0]["linux"]["builds"]["cu126"][
        "kernels"
    ] == [80, 90]
    gpu_pc.env["STAND_IN_TORCH"] = "bad-3.1.0+cu126"
    failed = gpu_pc("install", "--env", "venv", "--prefix", gpu_pc.folder / "second", "--yes")
    assert (failed.status, "--torch 2.14.1+cu126" in failed["error"]["next"]) == (1, True)
    assert chosen(gpu_pc) == "2.14.1+cu126"
    assert gpu_pc("install", "--prefix", gpu_pc.folder / "second", "--torch", "2.14.1+cu126", "--yes").status == 0


@pytest.mark.slow
def test_a_bundle_carries_what_was_learnt_to_a_card_that_the_catalog_does_not_know(gpu_pc, server, channel):
    gpu_pc.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    gpu_pc.env["STAND_IN_SMI"] = UNKNOWN_CARD
    publish_release(server, "3.1.0", "1.1.0", "cu136", kernels=(*KERNELS, 130))
    (gpu_pc.folder / "pc.json").write_text(json.dumps(gpu_pc("detect")))
    made = gpu_pc("bundle", "--machine", "pc.json", "--out", "stick", "--yes")
    assert made.status == 0, made
    server.close()
    shutil.rmtree(gpu_pc.home)
    answer = gpu_pc("install", "--bundle", "stick", "--prefix", gpu_pc.folder / "env", "--yes")
    assert (answer.status, answer["verification"]["devices"]) == (0, ["Stand-in GPU"]), answer
    assert chosen(gpu_pc, "--offline") == "3.1.0+cu136"


def test_the_newest_nightly_that_has_every_package_is_taken_only_on_request(gpu_pc, server):
    everything = ("torch", "torchvision", "torchaudio")
    for days, packages in ((3, everything), (2, everything[:2]), (1, everything[:1])):
        publish_nightly(server, days_ago(days), packages=packages)
    pasted = "pip3 install --pre torch torchvision --index-url https://download.pytorch.org/whl/nightly/cu126"
    assert chosen(gpu_pc, "--paste", pasted) == f"3.1.0.dev{days_ago(2):%Y%m%d}+cu126"
    plan = gpu_pc("plan", "--nightly", "--packages", "torchvision,torchaudio")
    assert (plan["build"]["torch"], plan["build"]["nightly"]) == (f"3.1.0.dev{days_ago(3):%Y%m%d}+cu126", True)
    assert plan["commands"][-1].endswith("/whl/nightly/cu126")
    assert chosen(gpu_pc) == "2.14.1+cu126"
    assert gpu_pc("plan", "--nightly", "--variant", "cpu").outcome == (3, "no-nightly")


@pytest.mark.slow
def test_a_card_that_no_release_serves_gets_a_nightly_build_by_itself(program, server, channel, scale):
    program.give_gpu(UNKNOWN_CARD)
    program.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    assert "not even a nightly" in program("plan").note("gpu-too-new")
    forget_the_last_check(program)
    publish_nightly(server, days_ago(1), "cu136", kernels=(*KERNELS, 130), scale=scale)
    env = program.folder / "env"
    answer = program("install", "--env", "conda", "--prefix", env, "--yes")
    assert (answer.status, answer["verification"]["devices"]) == (0, ["Stand-in GPU"]), answer
    assert "nightly" in answer.codes("notes")
    next(env.rglob("core.dll")).unlink()
    assert program("repair", "--prefix", env, "--yes").status == 0
    assert list(env.rglob("triton-3.10.0+git*.dist-info"))


def test_the_maintainers_command_writes_the_catalog_with_its_new_rows(gpu_pc, server):
    built_in = (ROOT / "resources/catalog/releases.json").read_text()
    out = gpu_pc.folder / "catalog/releases.json"
    out.parent.mkdir()
    assert (gpu_pc("releases", "--out", out)["releases"], out.read_text()) == ([], built_in)
    publish_release(server, "3.1.0", "1.1.0", age=0)
    publish_release(server, "3.1.0", "1.1.0", "cu140")
    assert "3.1.0+cu140" in gpu_pc("releases", "--out", out).note("release-left-out")
    assert json.loads(out.read_text())["releases"][1:] == json.loads(built_in)["releases"]
    gpu_pc.env["TORCH_SETUP_CATALOG"] = str(out.parent)
    assert (chosen(gpu_pc), gpu_pc("plan")["build"]["learnt"]) == ("3.1.0+cu126", False)


@pytest.mark.slow
def test_the_real_wheels_on_pypi_give_the_rows_of_the_catalog(linux):
    rows = without_newest(linux.folder / "catalog", "2.15.0", "2.16.0")
    linux.env["TORCH_SETUP_CATALOG"] = str(linux.folder / "catalog")
    learnt = {row["torch"]: row for row in linux("releases", "--source", "pypi")["releases"]}
    for release in ("2.15.0", "2.16.0"):
        row = rows[release]
        for system in ("windows", "linux"):
            on_pypi = ("cpu", row[system]["pypi"])
            row[system]["builds"] = {tag: row[system]["builds"][tag] for tag in on_pypi}
        # A later partner may admit this torch too.
        for partner in ("torchvision", "torchaudio"):
            assert [*map(int, learnt[release].pop(partner).split("."))] >= [*map(int, row.pop(partner).split("."))]
        assert learnt[release] == row


@pytest.mark.deep
def test_a_real_release_that_the_catalog_lacks_installs_and_computes(program):
    without_newest(program.folder / "catalog", "2.15.0", "2.16.0")
    program.env["TORCH_SETUP_CATALOG"] = program.path(program.folder / "catalog")
    answer = program("install", "--source", "pypi", "--torch", "2.16", "--prefix", program.folder / "env", "--yes")
    assert (answer.status, answer["build"]["torch"], answer["build"]["learnt"]) == (0, "2.16.0", True), answer


@pytest.mark.slow
def test_an_upgrade_leaves_the_nightly_builds_once_their_release_is_out(gpu_pc, server):
    publish_nightly(server, days_ago(9))
    env = gpu_pc.install("env", "--nightly")
    publish_nightly(server, days_ago(1))
    forget_the_last_check(gpu_pc)
    upgrade = ["upgrade", "--prefix", env, "--dry-run"]
    assert gpu_pc(*upgrade)["build"]["torch"] == f"3.1.0.dev{days_ago(1):%Y%m%d}+cu126"
    publish_release(server, "3.1.0", "1.1.0", "cu126")
    forget_the_last_check(gpu_pc)
    assert gpu_pc(*upgrade)["build"]["torch"] == "3.1.0+cu126"
