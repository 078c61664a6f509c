from support import nvidia, wheels
from support.program import snapshot


def test_it_tries_everything_changes_nothing_and_names_nobody(linux, server, new_server, tmp_path):
    banning = new_server()
    banning.replies["/"] = (403, "Banned")
    server.replies["getDispDrvrByDevid"] = (200, nvidia.by_device())
    sources = wheels.publish_index(server) | nvidia.sources(server)
    private = server.require_login("s3cret")
    sources = {
        kind: [each.replace(server.url, private) for each in sources[kind]] for kind in sources if kind != "format"
    }
    sources["torch"].append(banning.url + "/whl/{variant}")
    linux.use_sources(sources)
    linux.give_gpu()
    linux.env["https_proxy"] = "socks5://proxy.my-school.invalid:1080"
    (tmp_path / "torch-setup-selftest.md").write_text("mine")
    before = snapshot(tmp_path)

    answer = linux("selftest")
    assert answer.status == 0, answer
    checks = {(each["id"], each["status"]) for each in answer["checks"]}
    passed = "long-paths held-file held-folder hard-links folder-links proxy source-torch source-pypi driver-lookup"
    assert {(name, "pass") for name in [*passed.split(), "probe-nvidia-smi", "program-uv"]} <= checks, answer["checks"]
    assert {("source-torch", "warn"), ("probe-nvml", "skip")} <= checks

    after = {name: state for name, state in snapshot(tmp_path).items() if not name.endswith((".out", ".err"))}
    assert after.pop("torch-setup-selftest-2.md")
    assert after == before
    report = (tmp_path / "torch-setup-selftest-2.md").read_text()
    assert all(fact in report for fact in ("RTX 4060", "HTTP 403", "SOCKS"))
    assert not [secret for secret in ("s3cret", "my-school", "127.0.0.1", tmp_path.name) if secret in report]
    assert not [target for target in server.traffic.targets if "28E0" in target.upper()]


def test_offline_it_asks_no_source_and_a_folder_that_cannot_be_written_fails(linux, server, tmp_path):
    linux.use_sources(wheels.publish_index(server))
    linux.env["TORCH_SETUP_HOME"] = "/proc/nowhere"
    answer = linux("selftest", "--offline", "--report", tmp_path / "report.md")
    assert (answer.outcome, server.traffic.targets) == ((1, "selftest-failed"), [])
    assert "fail  scratch-folder" in (tmp_path / "report.md").read_text()
