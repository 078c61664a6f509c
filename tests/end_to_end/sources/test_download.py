"""The downloader against a real server that misbehaves. Under Wine run only the cases that meet the system's calls."""

import hashlib
import json
import re
import signal
import subprocess

import pytest
from support.environments import write
from support.server import Faults
from support.wheels import noise, wheel

NAME = "torch-2.14.1+cpu-py3-none-any.whl"
MB = 1_000_000
CONTENT = wheel("torch", "2.14.1+cpu", {"torch/core.dll": noise(24 * MB)})[1]
also_on_windows = pytest.mark.parametrize(
    "program", ["linux", pytest.param("windows", marks=pytest.mark.wine)], indirect=True
)


@pytest.fixture
def program(request):
    return request.getfixturevalue(getattr(request, "param", "linux"))


@pytest.fixture
def mirror(new_server):
    def make(content=CONTENT, sha256=True, flat=False, certificate=None, **faults):
        server = new_server(certificate=certificate)
        server.publish("/whl/cpu", NAME, content, sha256, flat)
        server.faults = Faults(**faults)
        return server

    return make


def start(program, *sources):
    addresses = [word for each in sources for word in ("--source", getattr(each, "url", each) + "/whl/cpu")]
    return program.start(
        "download", "--torch", "2.14.1", "--packages", "torch", "--out", program.folder / "out", *addresses
    )


def download(program, *sources, expect=CONTENT):
    answer = start(program, *sources).answer()
    assert answer.status == 0, answer
    assert [file.name for file in (program.folder / "out").iterdir()] == [NAME]
    assert hashlib.sha256((program.folder / "out" / NAME).read_bytes()).digest() == hashlib.sha256(expect).digest()
    return answer


def bytes_recorded(program):
    try:
        return sum(
            end - begin for begin, end in json.loads((program.folder / f"out/{NAME}.part.json").read_text())["held"]
        )
    except OSError:
        return 0


def interrupt_halfway(program, server, how=signal.SIGKILL):
    server.faults.crawling_offsets = range(13 * MB, len(CONTENT))
    running = start(program, server)
    running.wait_until(lambda: bytes_recorded(program) > len(CONTENT) / 2)
    running.signal(how)
    running.process.wait()
    server.faults.crawling_offsets = range(0)
    return running


def test_a_capped_mirror_gets_more_connections_up_to_the_ceiling(program, mirror):
    server = mirror(connection_rate=1.5 * MB)
    answer = download(program, server)
    assert server.traffic.most_open == 8
    assert answer["files"][0]["size"] == len(CONTENT)
    assert server.traffic.agents == {"TorchSetup/" + program("--version")["version"]}


def test_a_finished_file_is_not_fetched_again(program, mirror):
    server = mirror()
    download(program, server)
    download(program, server)
    assert server.sent() < len(CONTENT) + 10


def test_a_flat_listing_with_no_hash_works_and_says_so(program, mirror):
    assert NAME in download(program, mirror(flat=True, sha256=None)).note("no-hash")


def test_cut_connections_lose_nothing(program, mirror):
    server = mirror(cut_every=MB // 2)
    download(program, server)
    assert server.sent() < 1.01 * len(CONTENT)


@pytest.mark.parametrize("status", [429, 503, 403])
def test_it_backs_off_when_refused(program, mirror, status):
    server = mirror(most_connections=2, refusal=status, connection_rate=6 * MB)
    download(program, server)
    assert 0 < server.traffic.refused < 10


def test_a_crawling_connection_hands_over_its_range(program, mirror):
    # Left alone, that connection would outlast the test's patience.
    server = mirror(slow_at_offset=6 * MB, link_rate=20 * MB)
    download(program, server)
    assert server.faults.slow_at_offset == -1


def test_the_faster_source_is_used_whatever_the_order(program, mirror):
    slow, fast = mirror(link_rate=MB / 2), mirror()
    download(program, slow, fast)
    assert slow.sent() < MB


@pytest.mark.parametrize("trouble", ["html", "hang-up", "403", "500", pytest.param("stall", marks=pytest.mark.slow)])
def test_the_next_source_goes_on_from_the_same_byte(program, mirror, trouble):
    # At full speed, a busy computer leaves megabytes in the sockets, which count as sent and never arrive.
    first, second = mirror(after=10 * MB, then=trouble, link_rate=5 * MB), mirror(loses_race=True)
    download(program, first, second)
    assert first.sent() >= 10 * MB
    assert second.sent() < 15 * MB


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
@also_on_windows
def test_it_resumes_after_a_kill_or_ctrl_c(program, mirror, how):
    server = mirror()
    interrupted = interrupt_halfway(program, server, how)
    if how == signal.SIGINT:
        assert interrupted.answer().outcome == (130, "cancelled")
    assert not (program.folder / "out" / NAME).exists()
    download(program, server)
    assert server.sent() < 1.25 * len(CONTENT)


def test_a_partial_file_that_a_power_cut_damaged_is_fetched_again(program, mirror):
    server = mirror()
    interrupt_halfway(program, server)
    with (program.folder / "out" / f"{NAME}.part").open("r+b") as partial:
        partial.write(bytes(1000))
    assert "bad-source" not in download(program, server).codes("notes")


@pytest.mark.parametrize("sha256", [True, None])
def test_a_file_that_changed_on_the_server_is_not_spliced(program, mirror, sha256):
    server = mirror(sha256=sha256)
    interrupt_halfway(program, server)
    _, changed = wheel("torch", "2.14.1+cpu", {"torch/core.dll": noise(24 * MB, seed=1)})
    server.publish("/whl/cpu", NAME, changed, sha256)
    download(program, server, expect=changed)


@pytest.mark.parametrize("chunked", [False, True])
def test_a_server_that_ignores_range_starts_from_zero(program, mirror, chunked):
    server = mirror()
    interrupt_halfway(program, server)
    server.faults = Faults(ignore_range=True, chunked=chunked)
    assert "download-restarted" in download(program, server).codes("notes")


@pytest.mark.parametrize("faults", [{}, {"after": 10 * MB, "then": "403"}])
def test_a_bad_source_is_named_and_another_used(program, mirror, faults):
    bad, good = mirror(corrupt=True, **faults), mirror(loses_race=True)
    blamed = download(program, bad, good).note("bad-source")
    assert str(bad.server_port) in blamed
    assert str(good.server_port) not in blamed


def test_a_partial_file_that_is_too_long_is_cut(program, mirror):
    server = mirror()
    interrupt_halfway(program, server)
    with (program.folder / "out" / f"{NAME}.part").open("ab") as partial:
        partial.write(bytes(len(CONTENT)))
    download(program, server)


def test_a_bad_file_never_gets_its_real_name(program, mirror):
    server = mirror(corrupt=True)
    answer = start(program, server).answer()
    assert answer.outcome == (1, "download-corrupt")
    assert str(server.server_port) in answer["error"]["message"]
    assert list((program.folder / "out").iterdir()) == []


def test_the_catalogs_hash_applies_where_the_source_lists_none(linux, server, tmp_path):
    server.publish("/cu126", "torch-2.7.0+cu126-cp312-cp312-win_amd64.whl", b"PK not the real one", sha256=None)
    (tmp_path / "pc.json").write_text('{"driver": "560.94", "gpus": [{"compute_capability": "8.9"}]}')
    wishes = ["--machine", tmp_path / "pc.json", "--packages", "torch", "--source", server.url + "/cu126"]
    assert linux("download", *wishes, "--out", tmp_path / "out").outcome == (1, "download-corrupt")


def test_listed_mirrors_keep_their_ceiling_and_take_the_hash_from_the_trusted_index(linux, mirror):
    official, university = mirror(loses_race=True), mirror(flat=True, sha256="0" * 64, connection_rate=8 * MB)
    entries = [
        {"name": "University", "url": university.url + "/whl/{variant}", "connections": 2, "listing": "flat"},
        {"name": "Official", "url": official.url + "/whl/{variant}", "connections": 8, "trusted_hashes": True},
    ]
    linux.use_sources({"format": 1, "torch": entries})
    assert download(linux)["files"][0]["sha256"] == hashlib.sha256(CONTENT).hexdigest()
    assert (university.traffic.most_open, university.sent() >= len(CONTENT)) == (2, True)


@also_on_windows
def test_a_different_file_of_the_users_is_kept(program, mirror):
    (program.folder / "out").mkdir()
    (program.folder / "out" / NAME).write_text("mine")
    assert start(program, mirror()).answer().status == 0
    assert (program.folder / "out" / f"{NAME}.old").read_text() == "mine"


@also_on_windows
def test_two_copies_at_once_download_it_once(program, mirror):
    server = mirror(link_rate=20 * MB)
    other = start(program, server)
    other.wait_until(lambda: server.sent() > MB)
    answer = start(program, server).answer()
    assert (answer.status, other.answer().status) == (0, 0)
    download(program, server)
    assert server.sent() < 1.01 * len(CONTENT)


@pytest.mark.slow
def test_a_link_that_stays_down_ends_with_the_partial_file_kept(linux, mirror):
    server = mirror(after=10 * MB, then="hang-up")
    linux.env["TORCH_SETUP_TIMEOUT_SCALE"] = "0.1"
    assert start(linux, server).answer().outcome == (1, "download-failed")
    server.faults = Faults()
    download(linux, server)
    assert server.sent() < 1.01 * len(CONTENT)


@pytest.fixture
def self_signed(tmp_path):
    pem = tmp_path / "self-signed.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    return pem


def test_an_untrusted_certificate_is_refused(linux, mirror, self_signed):
    server = mirror(certificate=self_signed)
    answer = start(linux, server).answer()
    assert (answer.outcome, "certificate" in answer["error"]["message"]) == ((1, "tls-certificate-error"), True)
    assert server.traffic.targets == []
    linux.env["SSL_CERT_FILE"] = str(self_signed)
    download(linux, server)


@pytest.mark.wine
def test_windows_is_asked_to_verify_certificates_without_waiting_for_a_revocation_server(windows, mirror, self_signed):
    # Wine's Schannel accepts any certificate, so only the request can be seen here, in its trace.
    auto_validation, manual_validation, no_name_check, revocation = 0x20, 0x08, 0x04, 0x700
    windows.env["WINEDEBUG"] = "-all,+secur32"
    trace = start(windows, mirror(certificate=self_signed)).answer().stderr
    flags = {int(each, 16) for each in re.findall(r"dwFlags = (\w+)", trace)}
    assert {each & (auto_validation | manual_validation | no_name_check | revocation) for each in flags} == {
        auto_validation
    }


@also_on_windows
def test_the_proxy_variable_is_used(program, mirror):
    # Only the proxy knows this name.
    program.env["http_proxy"] = mirror().url
    download(program, "http://mirror.invalid")


@pytest.mark.wine
@pytest.mark.parametrize("by_script", [False, True])
def test_windows_own_proxy_settings_are_used(windows, wine, mirror, by_script):
    proxy = mirror()
    with wine.proxy(proxy, by_script):
        download(windows, "http://mirror.invalid")


def on_small_drive(program, size, script=""):
    """Runs the program with a drive of its own at out/."""
    (program.folder / "out").mkdir()
    drive = ["bwrap", "--dev-bind", "/", "/", "--size", str(size), "--tmpfs", program.folder / "out"]
    program.command = [*drive, "sh", "-c", script or '"$@"', "-", *program.command]


def test_space_is_checked_before_the_first_byte(linux, mirror):
    server = mirror()
    on_small_drive(linux, 10 * MB)
    assert start(linux, server).answer().outcome == (1, "disk-full")
    assert server.sent() < 10


def test_a_disk_that_fills_meanwhile_keeps_the_partial_file(linux, mirror):
    server = mirror(link_rate=12 * MB)
    fill = f"until [ -e out/*.json ]; do sleep 0.01; done; head -c {20 * MB} /dev/zero >out/other"
    on_small_drive(linux, 32 * MB, f'({fill}) & "$@" >first.json; rm out/other; "$@"')
    assert start(linux, server).answer().status == 0
    assert '"disk-full"' in (linux.folder / "first.json").read_text()
    assert server.sent() < 1.25 * len(CONTENT)


def test_progress_is_a_bar_on_a_terminal_and_lines_elsewhere(linux, mirror):
    server = mirror(link_rate=10 * MB)
    plain = download(linux, server).stderr
    assert "MB/s" in plain
    assert "[#" not in plain
    (linux.folder / "out" / NAME).unlink()
    command = f"{linux.command[0]} download --torch 2.14.1 --packages torch --out out --source {server.url}/whl/cpu"
    shown = subprocess.run(["script", "-qec", command, "/dev/null"], env=linux.env, cwd=linux.cwd, capture_output=True)
    assert b"\r[####" in shown.stdout


def test_another_programs_partial_file_is_kept(linux, mirror):
    theirs = write(linux.folder / "out", {NAME + ".part": "theirs"})
    assert start(linux, mirror()).answer().status == 0
    assert (theirs / (NAME + ".part.old")).read_text() == "theirs"


def test_a_token_in_the_path_of_a_source_is_in_no_log(linux, server):
    answer = start(linux, server.url + "/Zx81kQp0aB").answer()
    assert answer.status != 0
    assert "Zx81kQp0aB" not in json.dumps(answer) + answer.stderr
    assert subprocess.run(["grep", "-rq", "Zx81kQp0aB", linux.home]).returncode != 0
