"""The CUDA Toolkit, cuDNN and the Visual C++ runtime. Real nvcc is in test_real_torch.py."""

import hashlib
import io
import json
import shutil
import subprocess
import zipfile

import pytest
from support import conda, nvidia, wheels
from support.program import snapshot

CUDNN = "cudnn-windows-x86_64-8.9.7.29_cuda11-archive"
INSTALLER = "cuda_11.7.1_516.94_windows.exe"
TOOLKIT = "Program Files/NVIDIA GPU Computing Toolkit/CUDA/v11.7"


def cudnn_zip(*more):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("bin/x64/cudnn64_8.dll", "include/cudnn.h", "lib/x64/cudnn.lib", "LICENSE"):
            archive.writestr(f"{CUDNN}/{name}", name)
        for name in more:
            archive.writestr(name, "elsewhere")
    return buffer.getvalue()


def plan(program, *options, gpu="RTX 3060", driver="560.94"):
    profile = {"os": "windows", "driver": driver, "gpus": [{"name": f"NVIDIA GeForce {gpu}"}]}
    (program.folder / "pc.json").write_text(json.dumps(profile))
    return program("plan", "--machine", program.folder / "pc.json", "--offline", *options)


def test_the_plan_names_the_matching_toolkit_its_route_and_the_licences(linux):
    plain = plan(linux)
    assert not {"install-toolkit", "install-cudnn"} & set(plain.codes("steps"))
    assert plain["libtorch"].endswith("/cu126/libtorch-win-shared-with-deps-2.14.1%2Bcu126.zip")
    for options, words in {
        ("--cudnn",): "12.6 in the environment",
        ("--toolkit", "system", "--cudnn"): "12.6.3 with NVIDIA's installer",
        ("--cudnn", "--env", "venv"): "12.6.3 with NVIDIA's installer",
        ("--toolkit", "--cudnn", "--torch", "2.0.1+cu117"): "11.7.1 with NVIDIA's installer",
    }.items():
        answer = plan(linux, *options)
        steps = {step["id"]: step["summary"] for step in answer["steps"]}
        assert (words in steps["install-toolkit"], "install-cudnn" in steps) == (True, True), options
        assert "cuda/eula" in answer.note("licence")
        assert "ninja" in answer["requirements"]
    assert plan(linux, "--toolkit", "--variant", "cpu").outcome == (3, "no-toolkit")


def test_a_zip_that_is_not_the_right_cudnn_is_named(linux, tmp_path):
    whole = cudnn_zip()
    for name, content, code in [
        (f"{CUDNN}.zip", whole, "wrong-file"),
        ("cudnn_cuda12.zip", whole[:-30], "archive-damaged"),
        ("other.zip", wheels.wheel("other", "1", {})[1], "wrong-file"),
    ]:
        (tmp_path / name).write_bytes(content)
        answer = plan(linux, "--cudnn-file", tmp_path / name)
        assert (answer.outcome, name in answer["error"]["message"]) == ((1, code), True), answer


def test_no_entry_of_a_cudnn_zip_lands_outside_and_nothing_is_overwritten(linux, tmp_path):
    (tmp_path / "c.zip").write_bytes(
        cudnn_zip("../../cudnn_up.dll", "/cudnn_root.h", "..\\cudnn_back.lib", "bin/nvcc.exe")
    )
    target = tmp_path / "a/b/toolkit"
    (target / "include").mkdir(parents=True)
    (target / "include/cudnn.h").write_text("mine")
    assert subprocess.run([*linux.command, "place-cudnn", tmp_path / "c.zip", target]).returncode == 0
    files = {str(path.relative_to(target)) for path in (tmp_path / "a").rglob("*") if path.is_file()}
    assert files == {
        *("bin/cudnn64_8.dll", "bin/cudnn_up.dll", "lib/x64/cudnn.lib", "lib/x64/cudnn_back.lib"),
        *("include/cudnn.h", "include/cudnn.h.old", "include/cudnn_root.h"),
    }
    assert (target / "include/cudnn.h.old").read_text() == "mine"


def test_a_toolkit_on_path_that_differs_is_called_harmless(gpu_pc, tmp_path):
    for name, text in (("bin/nvcc", ""), ("include/cuda.h", "#define CUDA_VERSION 11080\n")):
        (tmp_path / "cuda" / name).parent.mkdir(parents=True)
        (tmp_path / "cuda" / name).write_text(text)
        (tmp_path / "cuda" / name).chmod(0o755)
    gpu_pc.env["CUDA_HOME"] = str(tmp_path / "cuda")
    assert "11.8" not in gpu_pc("plan").note("other-toolkit")
    gpu_pc.env["PATH"] = f"{tmp_path}/cuda/bin:{gpu_pc.env['PATH']}"
    assert "11.8, and this PyTorch brings its own CUDA 12.6. That is harmless" in gpu_pc("plan").note("other-toolkit")


@pytest.fixture
def visual_studio(windows, wine):
    folder = wine.drive_c / "VS 2022"
    vswhere = wine.drive_c / "Program Files (x86)/Microsoft Visual Studio/Installer/vswhere.exe"
    vswhere.parent.mkdir(parents=True)
    shutil.copy(nvidia.STAND_IN, vswhere)
    wine.script(vswhere.name, "print|" + json.dumps([{"installationPath": r"C:\VS 2022", "displayName": "VS 2022"}]))
    (folder / "VC/Auxiliary/Build").mkdir(parents=True)
    (folder / "VC/Auxiliary/Build/vcvars64.bat").write_text("@set TOOLSET=%*\r\n")

    def add(toolset):
        (folder / f"VC/Tools/MSVC/{toolset}/bin/Hostx64/x64").mkdir(parents=True)
        (folder / f"VC/Tools/MSVC/{toolset}/bin/Hostx64/x64/cl.exe").touch()

    return add


@pytest.mark.wine
def test_nvidias_and_microsofts_installers_serve_a_venv(windows, wine, server, authority, visual_studio, channel):
    windows.give_gpu()
    wheels.publish_build(server, "cu117", "2.0.1", "0.15.2")
    windows.use_sources(wheels.publish_index(server) | nvidia.sources(server) | {"conda": [channel]})
    wishes = ["--torch", "2.0.1+cu117", "--cudnn"]
    assert windows("plan", *wishes).note("no-compiler")
    visual_studio("14.44.35207")
    assert "needs MSVC 14.10 to 14.39" in windows("plan", *wishes).note("compiler-refused")
    visual_studio("14.29.30133")
    assert "MSVC 14.29" in windows("plan", *wishes).note("compiler-accepted")

    zip_path = f"cudnn/windows-x86_64/{CUDNN}.zip"
    content = server.files["/cudnn/redist/" + zip_path] = cudnn_zip()
    entry = {"relative_path": zip_path, "sha256": hashlib.sha256(content).hexdigest(), "size": str(len(content))}
    server.pages["/cudnn/redist/redistrib_8.9.7.29.json"] = (
        json.dumps({"cudnn": {"windows-x86_64": {"cuda11": entry}}}),
    )
    server.files[f"/cuda/11.7.1/local_installers/{INSTALLER}"] = authority.sign(nvidia.STAND_IN, "NVIDIA Corporation")
    for name in ("ninja", "setuptools"):
        server.publish("/simple", *wheels.wheel(name, "1.0", {}))

    # A conda environment needs no Visual C++ runtime of the system's. Its Toolkit fails, and torch stays.
    runtime = wine.system32 / "msvcp140.dll"
    runtime.rename(runtime.with_suffix(".away"))
    try:
        wine.script(INSTALLER, "exit|0xE0E00019")
        failed = windows("install", "--prefix", windows.folder / "conda", "--yes", *wishes)
        assert (failed.outcome, failed["verification"]["ok"]) == ((1, "toolkit-install-failed"), True), failed
        assert all(word in failed["error"]["next"] for word in ("antivirus", "integration", "leftovers", INSTALLER))
        assert (windows.home / "cache/installers" / INSTALLER).exists()

        venv = [
            "install",
            "--prefix",
            windows.folder / "v & v",
            "--base-python",
            failed["python"],
            "--yes",
            *wishes[:2],
        ]
        server.files["/vc_redist.x64.exe"] = authority.sign(nvidia.STAND_IN, "NVIDIA Corporation")
        assert windows(*venv).outcome == (1, "signature-refused")
        server.files["/vc_redist.x64.exe"] = authority.sign(nvidia.STAND_IN, "Microsoft Corporation")
        wine.script("vc_redist.x64.exe", "exit|3010")
        assert windows(*venv).outcome == (4, "restart-needed")
        assert wine.starts_of("vc_redist.x64.exe")[0].endswith("/install /quiet /norestart")
    finally:
        runtime.with_suffix(".away").rename(runtime)

    assert windows(*venv).status == 0
    env = windows.folder / "v & v"
    torch = snapshot(env / "Lib/site-packages/torch")
    wine.script(INSTALLER, f"copy|{windows.path(nvidia.STAND_IN)}|C:/{TOOLKIT}/bin/nvcc.exe")
    wine.script("nvcc.exe", "print|Cuda compilation tools, release 11.7, V11.7.99")
    answer = windows("repair", "--prefix", env, "--cudnn", "--yes")
    assert answer.status == 0, answer
    assert [(c["id"], c["status"]) for c in answer["checks"][-3:-1]] == [("nvcc", "pass"), ("extension", "warn")]
    (start,) = wine.starts_of(INSTALLER)
    assert ("nvcc_11.7" in start, "Display.Driver" in start, "visual_studio" in start) == (True, False, False)
    assert (wine.drive_c / TOOLKIT / "lib/x64/cudnn.lib").exists()
    assert snapshot(env / "Lib/site-packages/torch") == torch
    variables = windows.variables_in_terminal(env)
    assert variables["CUDA_PATH"] == "C:\\" + TOOLKIT.replace("/", "\\")
    assert (variables["TOOLSET"], variables["VIRTUAL_ENV"]) == ("-vcvars_ver=14.29.30133", windows.path(env))
    assert windows("repair", "--prefix", env, "--cudnn", "--dry-run")["steps"] == []


@pytest.mark.wine
def test_repair_puts_the_toolkit_into_a_conda_environment_and_undo_takes_it_out(windows, wine, server, channel):
    windows.give_gpu()
    windows.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    for name in ("ninja", "setuptools"):
        server.publish("/simple", *wheels.wheel(name, "1.0", {}))
    nvcc = {"Library/bin/nvcc.exe": nvidia.STAND_IN.read_bytes()}
    packages = [
        conda.package("cuda-version", "12.6", "0", "win-64"),
        conda.package("cuda-nvcc_win-64", "12.6.85", "0", "win-64", nvcc, ["cuda-version 12.6.*"]),
        conda.package("cuda-libraries-dev", "12.6.3", "0", "win-64"),
        *(conda.package("cudnn", version, "0", "win-64") for version in ("9.10.2.21", "9.20.0.48")),
    ]
    conda.publish_channel(server, "/forge", packages)
    wine.script("nvcc.exe", "print|Cuda compilation tools, release 12.6, V12.6.85")
    env = windows.folder / "a & b"
    assert windows("install", "--prefix", env, "--yes").status == 0
    before = snapshot(env)

    answer = windows("repair", "--prefix", env, "--cudnn", "--conda-channel", server.url + "/forge", "--yes")
    assert (answer.status, answer["checks"][-3]["detail"]) == (0, "nvcc 12.6.85 runs."), answer
    assert (env / "conda-meta/cudnn-9.10.2.21-0.json").exists()
    variables, library = windows.variables_in_terminal(env), windows.path(env / "Library")
    assert (variables["CUDA_PATH"], variables["CUDA_HOME"]) == (library, library)
    assert variables["LIB"].startswith(library + "\\lib;")
    assert "CUDA_PATH" not in windows.run("cmd", "/c", "set").stdout
    assert windows("undo", "--prefix", env, "--yes").status == 0
    assert snapshot(env) == before
