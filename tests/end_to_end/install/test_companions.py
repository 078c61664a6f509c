"""Packages that are built against torch, with their makers' pages and the compilers as stand-ins."""

import json
import signal

import pytest
from support import environments, nvidia, wheels
from support.commands import both_installers
from support.environments import site
from support.program import snapshot

pytestmark = pytest.mark.slow
VISION = {"2.1.2": "0.16.2", "2.8.0": "0.23.0", "2.11.0": "0.26.0", "2.12.1": "0.27.1"}


def tied_to(torch, more=""):
    """As the real ones, it imports beside any torch, and fails only when it is used."""
    check = f"assert torch.__version__ == {torch!r}, 'undefined symbol: _ZN3c10'"
    return f"import torch\ndef scatter_max(*_):\n    {check}\nnms = flash_attn_func = scatter_max\n{more}"


def publish_torch(server, *releases, variant="cu126"):
    for release in releases:
        wheels.publish_build(server, variant, release, VISION[release])


def list_on_page(server, page, *files):
    """A flat page, with no hashes."""
    for name, content in files:
        server.files[f"{page}-files/{name}"] = content
    links = (f'<a href="{page}-files/{name}">{name}</a>'.replace("+", "%2B") for name, _ in files)
    server.pages[page] = ("\n".join(links),)


def publish_scatter(server, release):
    tag = "pt" + release.rsplit(".", 1)[0].replace(".", "") + "cu126"
    wheel = wheels.wheel("torch_scatter", f"2.1.2+{tag}", {"torch_scatter.py": tied_to(f"{release}+cu126")})
    list_on_page(server, f"/pyg/torch-{release.rsplit('.', 1)[0]}.0+cu126.html", wheel)


@pytest.fixture
def pc(linux, server):
    linux.give_gpu()
    makers = {name: f"{server.url}/{name}" for name in ("pyg", "openmmlab", "dao-ailab", "miropsota")}
    linux.use_sources(wheels.publish_index(server) | {"makers": makers})
    return linux


def status_of(verification, name):
    return next(each["status"] for each in verification["checks"] if each["id"] == f"companion-{name}")


def test_the_makers_page_decides_which_torch(pc, server):
    publish_torch(server, "2.11.0", "2.12.1")
    publish_scatter(server, "2.11.0")
    assert pc("plan", "--with", "torch-scatter")["build"]["torch"] == "2.11.0+cu126"
    publish_scatter(server, "2.12.1")
    answer = pc("plan", "--with", "torch-scatter")
    assert answer["build"]["torch"] == "2.12.1+cu126"
    (scatter,) = (each for each in answer["packages"] if each["name"] == "torch-scatter")
    assert (scatter["version"], scatter["from"], scatter["needs"]) == ("2.1.2+pt212cu126", "maker", [])


def test_xformers_comes_from_the_index_only_for_the_cuda_that_it_was_built_for_there(pc, server):
    pc.give_gpu("NVIDIA GeForce RTX 4060|591.44|13 1|8 9|8188|288210de")
    wheel = wheels.wheel("xformers", "0.0.35", {})
    server.publish("/simple", *wheel)
    wheels.publish_build(server, "cu130")
    assert pc("plan", "--with", "xformers")["build"]["torch"] == "2.14.1+cu126"
    server.publish("/whl/cu130", *wheel)
    assert pc("plan", "--with", "xformers")["build"]["torch"] == "2.14.1+cu130"


@both_installers
def test_companions_move_with_torch_or_nothing_does(pc, server, installer):
    publish_torch(server, "2.8.0", "2.11.0", "2.12.1")
    for release in ("2.8.0", "2.11.0", "2.12.1"):
        publish_scatter(server, release)
    env = pc.install("env", "--with", "torch-scatter", "--installer", installer)
    before = snapshot(site(env))
    repair = ["repair", "--prefix", env, "--yes", "--installer", installer, "--torch"]
    moved = pc(*repair, "2.11.0")
    assert (moved.status, status_of(moved, "torch-scatter")) == (0, "pass"), moved
    assert pc("undo", "--prefix", env, "--yes").status == 0
    assert snapshot(site(env)) == before

    (address,) = (path for path in server.files if "pt28" in path)
    del server.files[address]
    failed = pc(*repair, "2.8.0")
    assert (failed.outcome, snapshot(site(env))) == ((1, "companions-not-moved"), before), failed


def test_an_upgrade_goes_as_far_as_the_companions_wheels(pc, server):
    publish_torch(server, "2.8.0", "2.11.0", "2.12.1")
    for release in ("2.8.0", "2.11.0"):
        publish_scatter(server, release)
    env = pc.install("env", "--torch", "2.8.0", "--with", "torch-scatter")
    answer = pc("upgrade", "--prefix", env, "--yes")
    assert (answer["build"]["torch"], status_of(answer["verification"], "torch-scatter")) == ("2.11.0+cu126", "pass"), (
        answer
    )
    assert "torch-scatter" in answer.note("held-back")


@both_installers
def test_wheels_of_one_name_for_different_builds_are_not_mixed_up(pc, server, installer):
    server.publish("/simple", *wheels.wheel("mmdet", "3.3.0", {"mmdet.py": ""}))
    for variant in ("cu118", "cu121"):
        publish_torch(server, "2.1.2", variant=variant)
        files = {"mmcv/__init__.py": "", "mmcv/ops.py": tied_to(f"2.1.2+{variant}")}
        versions = (wheels.wheel("mmcv", version, files) for version in ("2.1.0", "2.2.0"))
        list_on_page(server, f"/openmmlab/{variant}/torch2.1.0/index.html", *versions)
    env = pc.install("env", "--with", "mmdet", "--installer", installer)
    assert {"mmcv-2.1.0.dist-info", "numpy-1.26.4.dist-info"} <= {each.name for each in site(env).iterdir()}
    moved = pc("repair", "--prefix", env, "--variant", "cu118", "--installer", installer, "--yes")
    assert (moved.status, status_of(moved, "mmcv")) == (0, "pass"), moved


@both_installers
def test_a_wheel_whose_name_says_more_than_its_metadata(pc, server, installer):
    publish_torch(server, "2.8.0")
    _, content = wheels.wheel("flash_attn", "2.8.3", {"flash_attn.py": tied_to("2.8.0+cu126")})
    names = (f"flash_attn-2.8.3+cu12torch{series}cxx11abiTRUE-py3-none-any.whl" for series in ("2.8", "2.9"))
    page = "/dao-ailab/flash-attention/releases/expanded_assets/v2.8.3"
    list_on_page(server, page, *zip(names, (content, b"another torch's"), strict=True))
    env = pc.install("env", "--with", "flash-attn", "--installer", installer)
    assert status_of(pc("verify", "--prefix", env), "flash-attn") == "pass"


def test_verify_finds_one_that_only_imports_and_repair_mends_it(pc, server, tmp_path):
    publish_torch(server, "2.12.1")
    publish_scatter(server, "2.12.1")
    env = pc.install("env", "--torch", "2.12.1")
    server.publish("/theirs", *wheels.wheel("torch_scatter", "2.1.2", {"torch_scatter.py": tied_to("2.8.0")}))
    environments.uv(env, "--no-deps", "--index-url", server.url + "/theirs", "torch-scatter")
    alone = pc("verify", "--prefix", env)
    assert (alone.status, status_of(alone, "torch-scatter")) == (0, "warn")
    (tmp_path / "requirements.txt").write_text("torch-scatter")
    assert pc("verify", "--prefix", env, "--project", tmp_path / "requirements.txt").outcome == (1, "companion-broken")
    mended = pc("repair", "--prefix", env, "--yes")
    assert (mended.status, status_of(mended, "torch-scatter")) == (0, "pass"), mended
    assert pc("repair", "--prefix", env, "--yes")["steps"] == []
    assert pc("install", "--prefix", env, "--with", "torch-scatter", "--yes")["steps"] == []


def test_a_torch_that_a_companion_cannot_follow_is_warned_of_and_is_no_success(pc, server):
    publish_torch(server, "2.1.2", variant="cu121")
    source = "import torch\nassert torch.__version__ == '2.1.2+cu121'"
    server.publish("/simple", *wheels.wheel("torchtext", "0.16.2", {"torchtext.py": source}))
    env = pc.install("env", "--with", "torchtext==0.16.2")
    answer = pc("repair", "--prefix", env, "--torch", "2.14.1", "--yes")
    assert answer.outcome == (1, "companion-broken"), answer
    assert all(part in answer.note("companion-unavailable") for part in ("stop working", "--torch 2.3.1"))

    server.publish("/simple", *wheels.wheel("torchtext", "0.6.0", {"torchtext.py": ""}))
    assert pc("install", "--prefix", env, "--with", "torchtext==0.6.0", "--yes").status == 0
    back = pc("repair", "--prefix", env, "--torch", "2.1.2", "--yes")
    assert (back.status, (site(env) / "torchtext-0.6.0.dist-info").exists()) == (0, True), back


def test_one_that_another_package_brings_fits_too_and_its_cpu_twin_stays_out(pc, server):
    ort = """import sys, types
datasets = sys.modules['onnxruntime.datasets'] = types.SimpleNamespace(get_example=str)
def InferenceSession(model, providers): return types.SimpleNamespace(get_providers=lambda: {})"""
    for name, version, providers in [
        ("onnxruntime", "1.30", "['CPUExecutionProvider']"),
        ("onnxruntime_gpu", "1.30", "['CPUExecutionProvider']"),
        ("onnxruntime_gpu", "1.26", "providers"),
    ]:
        server.publish("/simple", *wheels.wheel(name, version, {"onnxruntime/__init__.py": ort.format(providers)}))
    server.publish("/simple", *wheels.wheel("fast", "1", {}, ["onnxruntime-gpu"]))
    server.publish("/simple", *wheels.wheel("plain", "1", {}, ["onnxruntime"]))
    env = pc.install("env", "--with", "plain")
    for package in ("fast", "plain"):
        assert pc("install", "--prefix", env, "--with", package, "--yes").status == 0
        assert [each.name for each in site(env).glob("onnxruntime*-info")] == ["onnxruntime_gpu-1.26.dist-info"]
    assert {each["status"] for each in pc("verify", "--prefix", env)["checks"]} == {"pass"}


def test_a_strangers_wheel_is_taken_only_by_name(pc, server, tmp_path):
    publish_torch(server, "2.12.1")
    wheel = wheels.wheel("flash_attn", "2.8.3+pt2.12.1cu126", {"flash_attn.py": ""})
    list_on_page(server, "/miropsota/flash-attn/", wheel)
    (tmp_path / "pc.json").write_text(json.dumps({"os": "windows", "driver": "560.94", "gpus": [{"name": "RTX 3060"}]}))
    (tmp_path / "requirements.txt").write_text("flash-attn")
    wishes = ["plan", "--machine", tmp_path / "pc.json", "--project", tmp_path / "requirements.txt"]
    plain = pc(*wishes)
    assert all(part in plain.note("linux-only") for part in ("sdpa", "--wheels-by MiroPsota"))
    assert (plain["requirements"], [each for each in server.traffic.targets if "miropsota" in each]) == (["numpy"], [])
    trusting = pc(*wishes, "--wheels-by", "MiroPsota")
    assert (trusting["build"]["torch"], "MiroPsota" in trusting.note("strangers-wheel")) == ("2.12.1+cu126", True)
    assert pc(*wishes, "--wheels-by", "anyone").outcome == (2, "no-such-builder")
    by_name = pc(*wishes, "--allow-prebuilt", "mmcv", "flash_attn")
    assert [each["from"] for each in by_name["packages"] if each["name"] == "flash-attn"] == ["stranger"]
    assert pc(*wishes, "--allow-prebuilt", "mmcv")["requirements"] == ["numpy"]
    assert pc(*wishes, "--allow-prebuilt", "flash").outcome == (2, "no-such-prebuilt")


def test_a_bundle_holds_the_makers_wheel(pc, server, channel, tmp_path):
    publish_torch(server, "2.12.1")
    publish_scatter(server, "2.12.1")
    made = pc("bundle", "--out", tmp_path / "stick", "--with", "torch-scatter", "--conda-channel", channel, "--yes")
    assert made.status == 0, made
    server.files.clear()
    answer = pc("install", "--bundle", tmp_path / "stick", "--prefix", tmp_path / "env", "--yes")
    assert answer.status == 0, answer
    assert status_of(pc("verify", "--prefix", tmp_path / "env"), "torch-scatter") == "pass"


@both_installers
def test_a_projects_extension_is_built_once_for_each_torch_and_each_edit(pc, server, tmp_path, installer):
    publish_torch(server, "2.12.1")
    log = tmp_path / "builds.txt"
    wheels.folder_package(tmp_path / "repo/ops", "ops")
    (tmp_path / "repo/ops/Cargo.toml").touch()
    with (tmp_path / "repo/ops/backend.py").open("a") as backend:
        backend.write(f"import os; print(os.environ['MAX_JOBS'], file=open({str(log)!r}, 'a'))\n")
    (tmp_path / "repo/requirements.txt").write_text("./ops")

    def builds(name, *options):
        log.write_text("")
        pc.install(name, "--project", tmp_path / "repo", "--installer", installer, *options)
        return bool(log.read_text())

    assert [builds("a"), builds("a"), builds("b"), builds("c", "--torch", "2.12.1")] == [True, False, False, True]
    (tmp_path / "repo/ops/kernel.cu").touch()
    assert builds("d")


def test_a_built_companion_is_kept_for_the_next_environment(pc, server, tmp_path):
    publish_torch(server, "2.12.1")
    server.publish("/simple", *wheels.wheel("ninja", "1.0", {}))
    files = {"torch_scatter.py": tied_to("2.12.1+cu126")}
    server.publish("/simple", *wheels.source_package("torch_scatter", files=files))
    for name in ("first", "second"):
        pc.install(name, "--with", "torch-scatter")
    first, second = (log.read_text() for log in sorted(pc.home.glob("logs/*"), key=lambda log: log.stat().st_mtime))
    assert ("--no-deps --target" in first, "--no-deps --target" in second) == (True, False)


@both_installers
def test_a_build_shows_how_far_it_has_come(pc, server, env, installer):
    server.publish("/simple", *wheels.wheel("ninja", "1.0", {}))
    build = "import os; os.write(1, b'[2/9] c++ -c scatter.cpp\\n')"
    server.publish("/simple", *wheels.source_package("torch_scatter", seconds=600, build=build))
    running = pc.start("install", "--prefix", env, "--with", "torch-scatter", "--installer", installer, "--yes")
    running.wait_until(lambda: "2 of 9 files compiled" in running.err.read_text())
    running.signal(signal.SIGINT)
    assert running.answer().status == 130


@pytest.mark.wine
def test_one_plan_gets_the_compiler_and_the_toolkit_and_builds_for_this_card(windows, wine, server, authority, channel):
    windows.give_gpu("NVIDIA GeForce RTX 5060|576.88|12 9|12 0|8151|2d0510de")
    publish_torch(server, "2.8.0", variant="cu129")
    sources = wheels.publish_index(server) | nvidia.sources(server)
    windows.use_sources(sources | {"conda": [channel], "build_tools": [server.url]})
    for name in ("ninja", "setuptools"):
        server.publish("/simple", *wheels.wheel(name, "1.0", {}))
    seen = windows.folder / "variables.json"
    build = f"import json, os; json.dump(dict(os.environ), open({windows.path(seen)!r}, 'w'))"
    files = {"mmcv/__init__.py": "", "mmcv/ops.py": tied_to("2.8.0+cu129")}
    server.publish("/simple", *wheels.source_package("mmcv", "2.1.0", build=build, files=files))
    server.files["/vs_BuildTools.exe"] = authority.sign(nvidia.STAND_IN, "NVIDIA Corporation")
    toolkit = "Program Files/NVIDIA GPU Computing Toolkit/CUDA/v12.9"
    cuda = "cuda_12.9.2_576.57_windows.exe"
    server.files[f"/cuda/12.9.2/local_installers/{cuda}"] = server.files["/vs_BuildTools.exe"]
    stand_in = windows.path(nvidia.STAND_IN)
    wine.script(cuda, f"copy|{stand_in}|C:/{toolkit}/bin/nvcc.exe")
    wine.script("nvcc.exe", "print|Cuda compilation tools, release 12.9, V12.9.86")
    wine.script(
        "vswhere.exe", "print|" + json.dumps([{"installationPath": r"C:\Tools & more", "displayName": "Tools"}])
    )
    (windows.folder / "vcvars64.bat").write_text("@set TOOLSET=%*\r\n")
    installer = "Program Files (x86)/Microsoft Visual Studio"
    wishes = ["--prefix", windows.folder / "env", "--with", "mmcv", "--toolkit", "system"]
    offer = windows("plan", *wishes)
    assert (bool(offer.note("companion-built")), "--install-compiler" in offer.note("needs-compiler")) == (
        True,
        True,
    )
    wishes = ["install", *wishes, "--install-compiler", "--yes"]
    assert windows(*wishes).outcome == (1, "signature-refused")
    server.files["/vs_BuildTools.exe"] = authority.sign(nvidia.STAND_IN, "Microsoft Corporation")
    wine.script("vs_BuildTools.exe", "exit|5003")
    assert windows(*wishes).outcome == (1, "compiler-install-failed")
    wine.script(
        "vs_BuildTools.exe",
        f"copy|{stand_in}|C:/{installer}/Installer/vswhere.exe",
        f"copy|{stand_in}|C:/Tools & more/VC/Tools/MSVC/14.44.35207/bin/Hostx64/x64/cl.exe",
        f"copy|{windows.path(windows.folder / 'vcvars64.bat')}|C:/Tools & more/VC/Auxiliary/Build/vcvars64.bat",
    )
    answer = windows(*wishes)
    assert (answer.status, status_of(answer["verification"], "mmcv")) == (0, "pass"), answer
    assert "--add Microsoft.VisualStudio.Component.VC.Tools.x86.x64" in wine.starts_of("vs_BuildTools.exe")[-1]
    variables = {name: value.strip() for name, value in json.loads(seen.read_text()).items()}
    assert [variables[name] for name in ("TORCH_CUDA_ARCH_LIST", "TOOLSET", "DISTUTILS_USE_SDK", "CUDA_HOME")] == [
        *("12.0", "-vcvars_ver=14.44.35207", "1", "C:\\" + toolkit.replace("/", "\\")),
    ]


@pytest.mark.parametrize("installer", ["uv", "pip"])
def test_torch_compile_gets_the_newest_torch_whose_triton_the_index_has(pc, server, installer):
    wheels.publish_build(server, "cu132", "2.16.0", "0.29.2")
    (pc.folder / "pc.json").write_text('{"os": "windows", "driver": "596.36", "gpus": [{"name": "RTX 4060"}]}')
    for triton, torch in (("3.8.0.post29", "2.14.1+cu126"), ("3.9.0.post30", "2.16.0+cu132")):
        server.publish("/simple", *wheels.wheel("triton_windows", triton, {"triton.py": ""}))
        plan = pc("plan", "--machine", "pc.json", "--with", "triton", "--installer", installer)
        assert (plan["build"]["torch"], f"triton-windows=={triton[:3]}.*" in plan["requirements"]) == (torch, True)
