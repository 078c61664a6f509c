"""A torch that takes CUDA's libraries from NVIDIA's wheels, as 2.16 probably does on Windows too."""

import json
import shutil

import pytest
from support import indexes, wheels
from support.environments import site, versions_in
from support.server import Faults

NEW_DRIVER = "NVIDIA GeForce RTX 4060|596.36|13 2|8 9|8188|288210de"
NEEDS = ["cuda-toolkit[cublas]==13.2.2", "cuda-pathfinder", "nvidia-cudnn-cu13==9.28.1.4"]
LIBRARIES = {"cuda_toolkit", "cuda_pathfinder", "nvidia_cudnn_cu13", "nvidia_cublas", "nvidia_cuda_nvrtc"}
CUBLAS_BYTES = 22_000_000


def publish_torch(server, needs, **settings):
    server.publish("/whl/cu132", *wheels.torch("2.16.0+cu132", needs=needs, settings=settings))
    server.publish("/whl/cu132", *wheels.torchvision("0.29.2+cu132", "2.16.0+cu132"))


def publish_libraries(server, system, cudnn_at="/simple"):
    def publish(name, version, files, needs=(), folder="/simple", **options):
        file = wheels.wheel(name, version, files, needs, tag=f"py3-none-{indexes.PLATFORMS[system]}", **options)
        server.publish(folder, *file, files_at="/packages/ab/cd" if folder == "/simple" else None)

    extras = ['nvidia-cublas==13.4.1.*; extra == "cublas"', 'nvidia-npp==13.*; extra == "npp"']
    publish("cuda_toolkit", "13.2.2", {}, extras, extras=["cublas", "npp"])
    publish("cuda_pathfinder", "1.10.2", {"cuda/pathfinder.py": ""})
    publish("nvidia_cudnn_cu13", "9.28.1.4", {"nvidia/cudnn.dll": wheels.noise(500_000)}, ["nvidia-cublas"], cudnn_at)
    publish("nvidia_cublas", "13.4.1.3", {"nvidia/cublas.dll": wheels.noise(CUBLAS_BYTES)}, ["nvidia-cuda-nvrtc"])
    publish("nvidia_cublas", "13.9.0.1", {})
    publish("nvidia_cuda_nvrtc", "13.2.86", {"nvidia/nvrtc.dll": "MZ"})
    publish("nvidia_npp", "13.0", {})


@pytest.fixture
def pc(gpu_pc, server):
    gpu_pc.env["STAND_IN_SMI"] = NEW_DRIVER
    publish_torch(server, NEEDS, libraries=["cublas.dll", "cudnn.dll"])
    publish_libraries(server, "linux")
    return gpu_pc


def projects_of(answer):
    return {file["name"].split("-")[0] for file in answer["files"]}


@pytest.mark.parametrize("system", ["linux", "windows"])
def test_the_sizes_and_the_links_follow_torchs_own_requirements(pc, server, system):
    publish_libraries(server, system)
    (pc.folder / "pc.json").write_text(json.dumps({"os": system, "driver": "596.36", "gpus": [{"name": "RTX 5070"}]}))
    wish = ("plan", "--machine", "pc.json", "--env", "conda")
    plan = pc(*wish)
    assert projects_of(plan) == {"torch", "torchvision"} | LIBRARIES
    assert plan["download_bytes"] == sum(file["size"] for file in plan["files"]) > CUBLAS_BYTES
    assert f"cublas-13.4.1.3-py3-none-{indexes.PLATFORMS[system]}" in pc.run(*pc.command, *wish, "--links").stdout
    publish_torch(server, [])
    bundling = pc(*wish)
    assert projects_of(bundling) == {"torch", "torchvision"}
    assert 3 * CUBLAS_BYTES < plan["disk_bytes"] - bundling["disk_bytes"] < 4 * CUBLAS_BYTES


@pytest.mark.slow
def test_what_download_fetches_is_not_fetched_again(pc, server):
    assert projects_of(pc("download", "--out", "files")) == {"torch", "torchvision"} | LIBRARIES
    server.traffic.sent.clear()
    env = pc.install("env", "--wheel", "files")
    assert (server.sent("nvidia_"), versions_in(env)["nvidia_cublas"]) == (0, "13.4.1.3")


def test_download_does_not_pass_over_a_library_that_no_source_has(pc, server):
    del server.pages["/simple/nvidia-cuda-nvrtc/"]
    answer = pc("download", "--out", "files")
    assert (answer.outcome, "nvidia-cuda-nvrtc" in answer["error"]["message"]) == ((1, "libraries-not-found"), True)


@pytest.mark.slow
def test_a_library_that_only_torchs_own_index_has_is_taken_from_there(pc, server):
    publish_libraries(server, "linux", cudnn_at="/whl/cu132")
    del server.pages["/simple/nvidia-cudnn-cu13/"]
    assert versions_in(pc.install("env"))["nvidia_cudnn_cu13"] == "9.28.1.4"


@pytest.mark.slow
def test_the_mirror_is_chosen_by_its_speed_on_the_large_files(pc, server, new_server):
    fast = new_server()
    wheels.publish_index(fast)
    publish_libraries(fast, "linux")
    fast.slow_path, server.faults = "/simple/numpy/", Faults(only="nvidia_cublas", link_rate=2_000_000)
    pc.use_sources(
        {"torch": [server.url + "/whl/{variant}"], "pypi": [each.url + "/simple" for each in (server, fast)]}
    )
    pc.install("env")
    assert fast.sent("nvidia_cublas") >= CUBLAS_BYTES > 5 * server.sent("nvidia_cublas")


@pytest.mark.slow
@pytest.mark.parametrize("installer", ["uv", "pip"])
def test_repair_puts_back_a_library_that_was_uninstalled_and_nothing_else(pc, server, installer):
    env = pc.install("env")
    assert pc.python(env, "-m", "pip", "uninstall", "--yes", "nvidia-cublas", "cuda-pathfinder").returncode == 0
    answer = pc("repair", "--prefix", env, "--installer", installer, "--yes")
    assert (answer.status, answer.codes("found")[0]) == (0, "torch-needs-missing"), answer
    assert answer.codes("steps") == ["download", "install-needs", "verify"]
    assert (versions_in(env)["nvidia_cublas"], "cuda_pathfinder" in versions_in(env)) == ("13.4.1.3", True)


@pytest.mark.slow
def test_a_second_environment_shares_the_libraries_and_a_bundle_holds_them(pc, server, channel):
    first, second = pc.install("first"), pc.install("second")
    assert (site(first) / "nvidia/cublas.dll").samefile(site(second) / "nvidia/cublas.dll")
    pc.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    assert (
        pc(
            "bundle", "--card", "RTX 5070", "--card-os", "linux", "--card-driver", "596.36", "--out", "stick", "--yes"
        ).status
        == 0
    )
    assert {path.name.split("-")[0] for path in (pc.folder / "stick/wheels").iterdir()} > LIBRARIES


@pytest.mark.wine
@pytest.mark.deep
def test_nvidias_real_wheels_for_windows_are_planned_installed_and_repaired(windows, server, channel):
    parts = "cublas,cudart,cufft,cupti,curand,cusolver,cusparse,nvjitlink,nvrtc,nvtx"
    needs = [f"cuda-toolkit[{parts}]==13.2.2", *NEEDS[1:], "nvidia-cusparselt-cu13==0.8.1.post1"]
    publish_torch(server, needs, libraries=["cublasLt64_13.dll", "cudnn64_9.dll"])
    windows.give_gpu(NEW_DRIVER)
    windows.use_sources({"torch": [server.url + "/whl/{variant}"], "pypi": ["pypi"], "conda": [channel]})
    env = windows.folder / "env"
    plan = windows("plan", "--prefix", env)
    assert 1.5e9 < plan["download_bytes"] < 1.9e9
    answer = windows("install", "--prefix", env, "--yes")
    assert answer.status == 0, answer
    planned = dict(file["name"].split("-")[:2] for file in plan["files"])
    assert {
        name: version for name, version in versions_in(env).items() if name.startswith(("nv", "cu", "torch"))
    } == planned
    files = {path.stat().st_ino: path.stat().st_size for path in windows.folder.rglob("*") if path.is_file()}
    assert sum(files.values()) < plan["disk_bytes"]
    shutil.rmtree(next(site(env).glob("nvidia_cudnn*.dist-info")))
    next(site(env).rglob("cudnn64_9.dll")).unlink()
    repaired = windows("repair", "--prefix", env, "--yes")
    assert (repaired.status, repaired.codes("found")[0]) == (0, "torch-needs-missing"), repaired
    assert "install-vc-runtime" not in repaired.codes("steps")
