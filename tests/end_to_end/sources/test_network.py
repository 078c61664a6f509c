"""Sources that ban, lie, crawl or ask for a login, and proxies."""

import os
import random
import subprocess
import time

import pytest
from support import wheels
from support.server import Faults
from support.socks import SocksProxy

NAME, CONTENT = wheels.wheel("torch", "2.14.1+cpu", {"torch/core.dll": wheels.noise(3_000_000)})
_, REBUILT = wheels.wheel("torch", "2.14.1+cpu", {"torch/core.dll": wheels.noise(3_000_000, seed=1)})
LOGIN_PAGE = "<!DOCTYPE html><html><a href='/login'>Please log in</a></html>"


@pytest.fixture
def mirror(new_server):
    def make(content=CONTENT, sha256=True, **faults):
        server = new_server()
        server.publish("/whl/cpu", NAME, content, sha256)
        server.faults = Faults(**faults)
        return server

    return make


def download(program, *servers, out="out"):
    """The servers stand for the built-in mirrors, whose layout is known."""
    entries = [
        {"name": f"mirror {number}", "url": getattr(each, "url", each) + "/whl/{variant}", "connections": 4}
        | {"trusted_hashes": True}
        for number, each in enumerate(servers)
    ]
    program.use_sources({"format": 1, "torch": entries})
    return program("download", "--torch", "2.14.1", "--packages", "torch", "--out", program.folder / out)


def assert_right(program, answer, out="out"):
    assert answer.status == 0, answer
    assert (program.folder / out / NAME).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        ((200, LOGIN_PAGE), "login-page"),
        ((511, LOGIN_PAGE), "login-page"),
        ((403, "Banned"), "source-refuses"),
        ((401, "Who is it?"), "source-login-failed"),
        ((404, "Not here"), "index-has-no-build"),
    ],
)
def test_a_source_that_answers_everything_alike_is_named_for_it(gpu_pc, env, server, reply, code):
    server.replies["/"] = reply
    assert gpu_pc("download", "--out", gpu_pc.folder / "out").outcome == (3 if reply[0] == 404 else 1, code)
    next(env.glob("lib/*/site-packages/torch/lib/core.dll")).unlink()
    assert gpu_pc("repair", "--prefix", env, "--yes").outcome == (1, code)


def test_a_403_for_one_missing_variant_is_no_ban(gpu_pc):
    gpu_pc.env["STAND_IN_SMI"] = "NVIDIA GeForce RTX 4060|616.56|13 4|8 9|8188|288210de"
    assert gpu_pc("plan", "--torch", "2.15.0+cu132").outcome == (3, "index-has-no-build")


def test_a_wrong_clock_is_named(linux, new_server, tmp_path):
    pem = tmp_path / "expired.pem"
    request = "openssl req -new -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    signing = subprocess.run([*request.split(), "-keyout", pem], check=True, capture_output=True).stdout
    expired = f"openssl x509 -req -days -1 -copy_extensions copy -signkey {pem}"
    certificate = subprocess.run(expired.split(), input=signing, check=True, capture_output=True).stdout
    pem.write_bytes(pem.read_bytes() + certificate)
    linux.env["SSL_CERT_FILE"] = str(pem)
    answer = download(linux, new_server(certificate=pem))
    assert answer.outcome == (1, "tls-certificate-error")
    assert "clock says" in answer["error"]["message"]


def test_sources_that_never_finish_a_page_hold_nothing_up(gpu_pc, server, new_server):
    """Each would be given up on only after longer than the test's own patience."""
    gpu_pc.env["TORCH_SETUP_TIMEOUT_SCALE"] = "100"
    slow, portal = new_server(), new_server()
    slow.trickles, portal.replies["/"] = True, (200, LOGIN_PAGE)
    server.publish("/simple", *wheels.wheel("course", "1.0", {}))
    hosts = [slow.url, portal.url, server.url]
    gpu_pc.use_sources(
        {"torch": [f"{each}/whl/{{variant}}" for each in hosts], "pypi": [f"{each}/simple" for each in hosts]}
    )
    answer = gpu_pc("plan", "--with", "course")
    assert (answer.status, answer["build"]["torch"]) == (0, "2.14.1+cu126"), answer
    assert "course" in [each["name"] for each in answer["packages"]]


@pytest.mark.slow
def test_a_late_source_is_waited_for_when_no_other_has_the_build(linux, mirror, new_server):
    stale, late = new_server(), mirror()
    stale.publish("/whl/cpu", *wheels.torch("2.5.1+cpu"))
    late.be_busy(4)
    assert_right(linux, download(linux, stale, late))


@pytest.mark.slow
def test_retry_after_is_heeded(linux, mirror):
    server = mirror()
    server.be_busy(4)
    assert_right(linux, download(linux, server))
    assert server.traffic.refused == 1
    server.be_busy(3600)
    assert download(linux, server, out="other").outcome == (1, "source-busy")


@pytest.mark.slow
def test_a_handshake_that_blocks_strikes_off_no_source(linux, new_server, tmp_path):
    pem = tmp_path / "own.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    server = new_server(certificate=pem)
    server.publish("/whl/cpu", NAME, CONTENT)
    linux.env |= {"SSL_CERT_FILE": str(pem), "LD_PRELOAD": str(linux.stand_ins / "libslow-handshake.so")}
    linux.env["ASAN_OPTIONS"] = linux.env.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    answer = download(linux, server)
    assert_right(linux, answer)
    assert "the handshake blocks" in answer.stderr


@pytest.mark.parametrize(
    "junk",
    [b'{"error": "too many requests"}', CONTENT[:-100], CONTENT[:2_000_000] + REBUILT[2_000_000:], CONTENT + b"more"],
    ids=["an error", "cut short", "spliced", "padded"],
)
def test_with_no_hash_only_a_valid_wheel_is_kept(linux, mirror, junk):
    bad = mirror(junk, sha256=None)
    assert download(linux, bad).outcome == (1, "download-corrupt")
    assert list((linux.folder / "out").iterdir()) == []
    assert_right(linux, download(linux, bad, mirror(sha256=None, loses_race=True)))


def test_a_damaged_file_in_the_cache_is_not_used_for_having_the_right_size(gpu_pc, server):
    name, content = wheels.torch("2.14.1+cu126")
    server.publish("/whl/cu126", name, content, sha256=None)
    gpu_pc.install("first")
    (gpu_pc.home / "cache/wheels" / name).write_bytes(content[:500_000] + bytes(9) + content[500_009:])
    gpu_pc.install("second")
    assert (gpu_pc.home / "cache/wheels" / name).read_bytes() == content


@pytest.mark.parametrize("more", [1000, 10**10, 10**15])
def test_a_mirror_that_overstates_the_length_does_not_defeat_a_sound_one(linux, mirror, more):
    assert_right(linux, download(linux, mirror(overstates=more), mirror(loses_race=True)))


@pytest.mark.parametrize("sha256", [True, None])
def test_a_mirror_that_overstates_only_the_total_does_not_defeat_a_sound_one(linux, mirror, sha256):
    servers = mirror(sha256=sha256, overstates_total=999), mirror(sha256=sha256, loses_race=True)
    assert_right(linux, download(linux, *servers))
    assert servers[0].sent() < 1.5 * len(CONTENT)


def test_a_wheel_that_its_makers_replaced_is_downloaded_once(linux, mirror):
    _, large = wheels.wheel("torch", "2.14.1+cpu", {"torch/core.dll": wheels.noise(30_000_000)})
    servers = [mirror(large, sha256="0" * 64) for _ in range(4)]
    answer = download(linux, *servers)
    assert (answer.outcome, "replaced" in answer["error"]["message"]) == ((1, "download-corrupt"), True), answer
    assert sum(each.sent() for each in servers) < 1.5 * len(large)


def test_a_mirror_that_keeps_its_files_elsewhere_is_a_fallback_too(gpu_pc, server, new_server):
    other = new_server()
    name, content = wheels.wheel("course", "1.0", {"course.py": ""})
    server.publish("/simple", name, content, files_at="/packages/12/34")
    del server.files[f"/packages/12/34/{name}"]
    other.files[f"/pypi-packages/12/34/{name}"] = content
    # A solver reads this in place of the wheel.
    metadata = b"Metadata-Version: 2.1\nName: course\nVersion: 1.0\n"
    server.files[f"/packages/12/34/{name}.metadata"] = metadata
    server.pages["/simple/course/"] = (
        server.pages["/simple/course/"][0].replace('">', '" data-core-metadata="true">'),
    )
    indexes = [
        {"name": "first", "url": server.url + "/simple", "connections": 2},
        {"name": "second", "url": other.url + "/pypi/web/simple", "connections": 2, "files": "/pypi-packages/"},
    ]
    gpu_pc.use_sources({"torch": [server.url + "/whl/{variant}"], "pypi": indexes})
    gpu_pc.install("env", "--with", "course")
    assert other.sent(name) >= len(content)


def faulty(kind, mirror):
    """Each has the true hash or none, since one from a trusted index is the very thing that is believed."""
    other_files = {"error": b'{"error": 1}', "short": CONTENT[:-1000], "rebuilt": REBUILT}
    faults = {
        "corrupt": {"corrupt": True},
        "long": {"overstates": 5000},
        "huge": {"overstates": 10**14},
        "total": {"overstates_total": 999},
        "rangeless": {"ignore_range": True, "corrupt": True},
        "cut": {"cut_every": 200_000},
        **{then: {"after": 1_000_000, "then": then} for then in ("html", "hang-up", "403", "500")},
    }
    server = mirror(other_files.get(kind, CONTENT), sha256=None, **faults.get(kind, {}))
    server.trickles = kind == "trickle"
    server.be_busy(50 * (kind == "busy"))
    if reply := {"portal": (200, LOGIN_PAGE), "ban": (403, "No"), "password": (401, "No"), "gone": (404, "No")}.get(
        kind
    ):
        server.replies["/"] = reply
    if kind == "down":
        server.close()
    return server


KINDS = (
    "error short rebuilt corrupt long huge total rangeless cut html hang-up 403 500 "
    "trickle busy portal ban password gone down"
)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("TORCH_SETUP_SEEDS", "8"))))
def test_any_mix_of_faulty_sources_beside_a_sound_one_gives_the_right_bytes(linux, mirror, seed):
    chance = random.Random(seed)
    # The first answers first, and each kind gets that turn within as many seeds as there are kinds.
    kinds = [KINDS.split()[seed % len(KINDS.split())], *chance.choices(KINDS.split(), k=chance.randint(1, 4))]
    servers = [faulty(kind, mirror) for kind in kinds]
    servers.insert(chance.randint(0, len(servers)), mirror(loses_race=True))
    print(kinds)
    assert_right(linux, download(linux, *servers))


def test_a_proxy_that_wants_a_login_gets_it_or_is_named(program, mirror):
    proxy = mirror()
    proxy.proxy_login = "Basic"
    program.env["http_proxy"] = proxy.url
    assert download(program, "http://mirror.invalid").outcome == (1, "proxy-login-needed")
    program.env["http_proxy"] = proxy.url.replace("://", "://lab:s3cret@")
    assert_right(program, download(program, "http://mirror.invalid"))


def test_a_proxy_that_wants_a_windows_account_is_answered(linux, mirror):
    proxy = mirror()
    proxy.proxy_login = "NTLM"
    linux.env["http_proxy"] = proxy.url.replace("://", "://student:any@")
    assert_right(linux, download(linux, "http://mirror.invalid"))


@pytest.mark.slow
def test_a_socks_proxy_serves_us_and_uv_and_is_named_when_pip_cannot_use_it(gpu_pc, server):
    gpu_pc.use_sources({"torch": ["http://mirror.invalid/whl/{variant}"], "pypi": ["http://mirror.invalid/simple"]})
    with SocksProxy(server) as proxy:
        gpu_pc.env["http_proxy"] = proxy.url
        gpu_pc.install("env")
        answer = gpu_pc("install", "--env", "venv", "--prefix", gpu_pc.folder / "other", "--installer", "pip", "--yes")
    assert (answer.outcome, proxy.names) == ((1, "socks-proxy-unsupported"), {b"mirror.invalid"}), answer


@pytest.mark.slow
def test_children_get_the_authority_in_pips_settings_and_none_of_our_connections(gpu_pc, server, tmp_path):
    (tmp_path / ".config/pip").mkdir(parents=True)
    (tmp_path / ".config/pip/pip.conf").write_text("[global]\ncert = /etc/ssl/certs/ca-certificates.crt\n")
    gpu_pc.env.pop("PIP_CERT", None)
    gpu_pc.env.pop("PIP_CONFIG_FILE", None)
    spy = tmp_path / "python3"
    spy.write_text(f'#!/bin/sh\necho "$PIP_CERT" >>{tmp_path}/seen\nexec /usr/bin/python3 "$@"\n')
    spy.chmod(0o755)
    server.faults = Faults(only="torch-", link_rate=500_000)
    running = gpu_pc.start("install", "--prefix", tmp_path / "env", "--base-python", spy, "--yes")
    inherited = set()
    while running.process.poll() is None:
        for pid, words in gpu_pc.processes().items():
            if any(word.endswith("precompile.py") for word in words) or words[1:2] == ["pip"]:
                inherited |= sockets_of(pid) & sockets_of(running.process.pid)
        time.sleep(0.01)
    assert (running.answer().status, inherited) == (0, set())
    assert "ca-certificates.crt" in (tmp_path / "seen").read_text()


def sockets_of(pid):
    try:
        links = {os.readlink(f"/proc/{pid}/fd/{each}") for each in os.listdir(f"/proc/{pid}/fd")}
        with open(f"/proc/{pid}/net/tcp") as table:
            return links & {f"socket:[{line.split()[9]}]" for line in table}
    except OSError:
        return set()
