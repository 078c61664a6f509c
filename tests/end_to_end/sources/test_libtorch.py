"""LibTorch, with real CMake and g++ on Linux, and a stand-in Visual Studio under Wine."""

import json
import shutil
import subprocess
import zipfile

import pytest
from support.indexes import libtorch_zip
from support.program import snapshot
from support.server import Faults

NAMES = {"linux": "libtorch-shared-with-deps", "windows": "libtorch-win-shared-with-deps"}


def publish(pc, server, content, build="2.16.0+cpu", flavour=""):
    pc.use_sources({"format": 1, "libtorch": [server.url + "/libtorch"]})
    path = f"/libtorch/{build.split('+')[1]}/{NAMES[pc.os]}-{flavour}{build}.zip"
    server.files[path] = content
    return path


@pytest.fixture
def visual_studio(windows, wine):
    studio, installer = wine.drive_c / "Studio", wine.drive_c / "Program Files (x86)/Microsoft Visual Studio/Installer"
    cmake = studio / "Common7/IDE/CommonExtensions/Microsoft/CMake/CMake/bin/cmake.exe"
    for program in (cmake, studio / "VC/Tools/MSVC/14.44.1/bin/Hostx64/x64/cl.exe", installer / "vswhere.exe"):
        program.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(windows.stand_ins / "stand-in-program.exe", program)
    wine.script("vswhere.exe", "print|" + json.dumps([{"installationPath": r"C:\Studio", "displayName": "Studio"}]))
    wine.script("cmake.exe", rf"copy|{windows.path(cmake)}|build\bin\example.exe")
    wine.script("example.exe", "print|LibTorch computed 12 on cpu")


def test_the_example_is_built_and_run_and_the_users_edits_stay(linux, server, scale):
    path = publish(linux, server, libtorch_zip(200, scale, more={"libtorch/../../escaped": "", "/root.txt": ""}))
    server.faults = Faults(cut_every=len(server.files[path]) // 3)
    out = linux.folder / "库 lib"
    answer = linux("libtorch", "--out", out)
    assert (answer.status, answer["example_output"]) == (0, "LibTorch computed 12 on cpu"), answer
    assert sorted(path.name for path in out.iterdir()) == [".torch-setup-libtorch", "example", "libtorch"]
    assert not list(linux.folder.rglob("escaped"))
    main = out / "example/main.cpp"
    main.write_text(main.read_text().replace("LibTorch computed", "Mine"))
    again = linux("libtorch", "--out", out)
    assert (again["example_output"], again.codes("steps")) == ("Mine 12 on cpu", ["write-example", "build-example"])


def test_a_source_of_wheels_leads_to_the_zips_beside_it(linux, server):
    publish(linux, server, libtorch_zip(200, 0.002))
    linux.use_sources({"format": 1})
    wishes = ["libtorch", "--out", linux.folder / "lib", "--source", server.url + "/whl/cpu"]
    assert linux(*wishes, "--offline").outcome == (3, "libtorch-needs-network")
    assert linux(*wishes)["files"][0]["name"].endswith("2.16.0+cpu.zip")


@pytest.mark.wine
def test_the_debug_build_is_built_as_debug_with_visual_studios_cmake(windows, wine, server, visual_studio, scale):
    publish(windows, server, libtorch_zip(800, scale), flavour="debug-")
    out = windows.folder / "库 lib"
    answer = windows("libtorch", "--out", out, "--debug")
    assert (answer.status, answer["example_output"]) == (0, "LibTorch computed 12 on cpu"), answer
    assert wine.starts_of("cmake.exe")[-1].endswith("--build build --config Debug")
    assert "CMAKE_CONFIGURATION_TYPES Debug" in (out / "example/CMakeLists.txt").read_text()


def test_a_gpu_gets_the_newest_zip_that_exists_and_is_told_that_it_is_untested(program, server, scale):
    program.give_gpu()
    publish(program, server, libtorch_zip(200, 0.002), "2.14.1+cpu")
    assert program("libtorch", "--out", program.folder / "lib").outcome == (3, "index-has-no-build")
    publish(program, server, libtorch_zip(1900, scale), "2.14.0+cu126")
    answer = program("libtorch", "--out", program.folder / "lib")
    assert (answer.status, answer["build"]["torch"], answer["example_output"]) == (0, "2.14.0+cu126", None), answer
    assert {"newest-unavailable", "example-not-built"} <= set(answer.codes("notes"))
    assert '"cuda"' in (program.folder / "lib/example/main.cpp").read_text()


def test_what_goes_wrong_is_named_and_nothing_is_lost(linux, server):
    path = publish(linux, server, libtorch_zip(200, 0.002)[:-100])
    (linux.folder / "mine").mkdir()
    (linux.folder / "mine/.notes").write_text("mine")
    before = snapshot(linux.folder / "mine")
    assert linux("libtorch", "--out", "mine").outcome == (1, "folder-not-empty")
    assert snapshot(linux.folder / "mine") == before
    assert linux("libtorch", "--out", "lib", "--debug").status == 2
    assert linux("libtorch", "--out", "lib", "--variant", "xpu").outcome == (3, "no-libtorch")
    assert linux("libtorch", "--out", "lib").outcome == (1, "archive-damaged")
    server.files[path] = libtorch_zip(200, 0.002, is_right=False)
    assert "did not compute correctly" in linux("libtorch", "--out", "lib")["error"]["message"]
    server.close()
    assert linux("libtorch", "--out", "other").outcome == (1, "no-network")


@pytest.mark.deep
def test_the_example_computes_with_a_real_libtorch(linux, server, tmp_path):
    """conda-forge's has the layout of PyTorch's zip, which cannot be reached from here."""
    prefix = tmp_path / "conda"
    create = ["micromamba", "create", "-qy", "--no-rc", "-r", tmp_path / "root", "-p", prefix, "--override-channels"]
    subprocess.run([*create, "-c", "conda-forge", "libtorch=*=cpu_generic*"], check=True)
    with zipfile.ZipFile(tmp_path / "real.zip", "w") as archive:
        for folder in ("include", "lib", "bin", "share/cmake"):
            for file in filter(lambda each: each.is_file(), (prefix / folder).rglob("*")):
                archive.write(file, f"libtorch/{file.relative_to(prefix)}")
    publish(linux, server, tmp_path / "real.zip")
    linux.env["LDFLAGS"] = f"-L{prefix}/lib"  # unlike PyTorch's own, it needs conda's newer libstdc++
    answer = linux("libtorch", "--out", "lib")
    assert (answer.status, answer.get("example_output")) == (0, "LibTorch computed 12 on cpu"), answer


@pytest.mark.wine
def test_the_cuda_example_is_configured_with_ninja_under_the_compilers_variables(windows, wine, server, visual_studio):
    studio = wine.drive_c / "Studio"
    toolkit = wine.drive_c / "Program Files/NVIDIA GPU Computing Toolkit/CUDA/v12.6"
    files = {
        studio / "VC/Auxiliary/Build/vcvars64.bat": "@echo %*>C:\\Studio\\vcvars.txt\r\n",
        studio / "Common7/IDE/CommonExtensions/Microsoft/CMake/Ninja/ninja.exe": "",
        toolkit / "bin/nvcc.exe": "",
        toolkit / "include/cuda.h": "#define CUDA_VERSION 12060\n",
    }
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    wine.script("cmake.exe", rf"copy|{windows.path(windows.stand_ins)}\stand-in-program.exe|build-cuda\bin\example.exe")
    windows.give_gpu()
    publish(windows, server, libtorch_zip(200, 0.002), "2.14.1+cu126")
    answer = windows("libtorch", "--out", windows.folder / "lib")
    assert (answer.status, bool(answer["example_output"])) == (0, True), answer
    configuring = wine.starts_of("cmake.exe")[-2]
    assert '"-GNinja"' in configuring
    assert '"-DCUDAToolkit_ROOT=C:/Program Files/NVIDIA GPU Computing Toolkit/CUDA/v12.6"' in configuring
    assert (studio / "vcvars.txt").read_text().strip() == "-vcvars_ver=14.44.1"
