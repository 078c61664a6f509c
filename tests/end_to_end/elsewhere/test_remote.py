"""--ssh, against a real OpenSSH server."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest
from support import wheels
from support.commands import in_terminal
from support.environments import publish, write
from support.hub import Hub
from support.program import RTX_4060, snapshot, wait_for
from support.server import Faults
from support.ssh_server import PASSWORD

pytestmark = pytest.mark.slow
HOME = "/home/student"
TRAIN = "import sys, torch, tqdm\nprint('loss', *sys.argv[1:])\nprint('done', file=sys.stderr)\nsys.exit(7)\n"


def on(lab):
    return ["--ssh", "lab", "--ssh-config", lab.config]


def drop_connection(program):
    for pid, words in program.processes().items():
        if words[0].endswith("/ssh"):
            os.kill(pid, signal.SIGKILL)


def test_a_project_is_planned_copied_installed_and_run(linux, lab, server, tmp_path):
    for name in ("tqdm", "einops"):
        publish(server, name)
    files = {"train.py": TRAIN, "requirements.txt": "torch\ntqdm\n", "data/it's $(x).bin": "1", ".env": "KEY=1"}
    paper = write(tmp_path / "my $paper; 论文", files)
    profile = linux("detect", *on(lab))
    assert (profile["gpus"][0]["compute_capability"], profile["glibc"]) == (
        "8.9",
        os.confstr("CS_GNU_LIBC_VERSION")[6:],
    )

    plan = linux("plan", "--project", paper, *on(lab))
    assert (plan["build"]["variant"], plan["project"]) == ("cu126", f"{HOME}/torch-setup/projects/{paper.name}"), plan
    assert not lab.here(plan["project"]).exists()
    status, shown = in_terminal(linux, ["install", "--project", paper, *on(lab)], [("[y/N]", "n")])
    assert (status, "tqdm 1.0" in shown, lab.here(plan["project"]).exists()) == (130, True, False), shown
    status, shown = in_terminal(linux, ["install", "--project", paper, *on(lab)], [("[y/N]", "y")])
    assert (status, shown.count("[y/N]"), "on Stand-in GPU" in shown) == (0, 1, True), shown
    assert set(snapshot(lab.here(plan["project"]))) == {*files, "data"} - {".env"}
    (listed,) = (each for each in linux("list", *on(lab))["environments"] if each["ours"])
    assert (listed["prefix"], listed["project"]) == (plan["prefix"], plan["project"])
    assert not (linux.home / "envs").exists()

    linux.cwd = paper
    ran = linux.run(*linux.command, "run", *on(lab), "--", "python", "train.py", "a b;`c`")
    assert (ran.returncode, ran.stdout) == (7, "loss a b;`c`\n"), ran.stderr
    assert "done" in ran.stderr
    assert "if the connection drops" in ran.stderr
    write(paper, {"train.py": "import importlib\nimportlib.import_module('einops')\n"})
    os.utime(paper / "train.py", (time.time() + 5,) * 2)
    mended = linux("run", *on(lab), "--yes", "--", "python", "train.py")
    assert [each["exit_status"] for each in mended["attempts"]] == [1, 0], mended
    asks = [*linux.command, "run", *on(lab), "--", "python", "-c", "import sys; print(sys.stdin.read().upper())"]
    assert subprocess.run(asks, env=linux.env, cwd=paper, input=b"cat\n", capture_output=True).stdout == b"CAT\n\n"

    which = ["--name", listed["name"], *on(lab)]
    next(lab.here(plan["prefix"]).glob("lib/*/site-packages/torch/lib/core.dll")).unlink()
    assert linux("verify", *which).status == 1
    assert linux("repair", *which, "--yes").status == 0
    assert linux("verify", *which)["devices"] == ["Stand-in GPU"]


def test_what_was_changed_there_is_never_lost(linux, lab, tmp_path):
    paper = write(tmp_path / "paper", dict.fromkeys(("a.py", "b.py", "c.py"), "import torch"))
    installed = linux("install", "--project", paper, *on(lab), "--yes")
    there, now = lab.here(installed["project"]), time.time()
    changes = {paper / "a.py": 10, there / "a.py": 20, there / "b.py": 10, paper / "b.py": 20, paper / "c.py": -999}
    for path, later in changes.items():
        path.write_text(f"# {path.parent == paper}")
        os.utime(path, (now + later,) * 2)
    ran = linux("run", "--project", paper, *on(lab), "--", "true")
    texts = {path.name: path.read_text() for path in there.iterdir()}
    assert texts == {"a.py": "# False", "b.py": "# True", "b.py.old": "# False", "c.py": "# True"}, ran
    assert ("a.py" in ran.note("newer-files-kept"), "b.py.old" in ran.note("files-set-aside")) == (True, True)


def test_an_install_and_a_run_outlive_the_connection(linux, lab, server):
    server.faults = Faults(only="/torch-", connection_rate=100_000)
    install = ["install", *on(lab), "--yes"]
    running = linux.start(*install)
    running.wait_until(lambda: list(lab.here("torch-setup").rglob("torch-*.part")))
    drop_connection(linux)
    assert running.answer().outcome == (1, "connection-lost")
    server.faults = Faults()
    wait_for(lambda: any('"end"' in path.read_text() for path in lab.here(".local").rglob("events")))
    again = linux(*install)
    assert (again.status, again["prefix"], bool(again.note("picked-up"))) == (0, f"{HOME}/torch-setup/pytorch", True)

    script = "import os, time\nopen('starts', 'a').write('x')\nprint('epoch 1')\n"
    script += "while not os.path.exists('go'): time.sleep(.1)"
    run = ["run", *on(lab), "--", "python", "-c", script]
    running = linux.start(*run)
    running.wait_until(lambda: "epoch 1" in running.err.read_text())
    drop_connection(linux)
    assert running.answer().outcome == (1, "connection-lost")
    running = linux.start(*run)
    running.wait_until(lambda: "epoch 1" in running.err.read_text())
    running.signal(signal.SIGINT)
    assert (running.answer().status, lab.here("starts").read_text()) == (130, "x")


def test_a_password_is_asked_once_and_kept_nowhere(linux, lab, tmp_path):
    lab.sign_in_with(False)
    assert linux("detect", *on(lab), "--yes").outcome == (1, "password-needed")
    assert "Failed password" not in lab.log(), "an empty one was tried"
    status, shown = in_terminal(linux, ["detect", *on(lab)], [("password:", "wrong")])
    assert (status, "did not accept" in shown) == (1, True), shown
    status, shown = in_terminal(linux, ["install", *on(lab), "--yes"], [("password:", PASSWORD)])
    assert (status, shown.count("password:"), PASSWORD in shown) == (0, 1, False), shown
    assert subprocess.run(["grep", "-rqsF", PASSWORD, tmp_path]).returncode != 0


def test_a_new_host_key_needs_a_yes_and_a_changed_one_is_refused(linux, new_lab):
    lab = new_lab()
    (lab.folder / "known_hosts").unlink()
    fingerprint = subprocess.check_output(["ssh-keygen", "-lf", lab.folder / "host.pub"], text=True).split()[1]
    refused = linux("detect", *on(lab), "--yes")
    assert (refused.outcome, fingerprint in refused["error"]["message"]) == ((1, "host-key-unknown"), True)
    assert in_terminal(linux, ["detect", *on(lab)], [(fingerprint, "n")])[0] == 1
    assert in_terminal(linux, ["detect", *on(lab)], [(fingerprint, "y")])[0] == 0
    assert linux("detect", *on(lab)).status == 0
    lab.change_key()
    lab.sign_in_with(True, "StrictHostKeyChecking no")
    assert linux("detect", *on(lab)).outcome == (1, "host-key-changed")


def test_a_jump_host_is_used_and_other_computers_are_named(linux, new_lab, tmp_path):
    lab = new_lab()
    config = tmp_path / "config"  # ssh itself loses a path with a space on its way to the jump host
    config.write_text(lab.config.read_text().replace("Host lab", "Host inner\nProxyJump lab\nHost lab inner"))
    assert linux("detect", "--ssh", "inner", "--ssh-config", config)["os"] == "linux"
    for name in ("-oProxyCommand=touch x", "lab;touch x", "$(touch x)"):
        assert linux("detect", f"--ssh={name}").outcome == (2, "bad-host")
    assert linux("detect", "--ssh", "127.0.0.1:1", "--ssh-config", lab.config).outcome == (1, "connection-failed")
    lab.give_program("uname", "case $1 in -s) echo Linux ;; -m) echo aarch64 ;; *) echo Linux aarch64 ;; esac")
    refused = linux("detect", *on(lab))
    assert (refused.outcome, "aarch64" in refused["error"]["message"]) == ((3, "wrong-processor"), True)


@pytest.mark.parametrize("megabytes", [2, 300])
def test_a_full_disk_is_named(linux, new_lab, server, channel, megabytes):
    lab = new_lab(disks={HOME: megabytes})
    lab.use_sources(json.dumps(wheels.publish_index(server) | {"conda": [channel]}))
    assert linux("install", *on(lab), "--yes").outcome == (1, "disk-full")
    assert lab.run("find . -name pytorch -o -name 'torch-setup.*'") == ""


def test_a_quota_counts_and_sends_the_environment_to_a_roomy_disk(linux, lab):
    header = "Disk quotas for user student (uid 4242):\n Filesystem blocks quota limit grace files quota limit grace"
    lab.give_program("quota", f"echo '{header}\n{HOME} 900000 1000000 1100000 10 0 0'; exit 1")
    refused = linux("install", *on(lab), "--yes")
    assert (refused.outcome, "quota" in refused["error"]["message"]) == ((1, "disk-full"), True), refused
    (lab.shared / "scratch").mkdir()
    (lab.shared / "scratch").chmod(0o777)
    lab.set(SCRATCH="/opt/shared/scratch")
    assert linux("install", *on(lab), "--yes")["prefix"] == "/opt/shared/scratch/torch-setup/pytorch"
    assert list(lab.shared.glob("scratch/**/wheels/torch-*.whl"))
    assert not list(lab.here("").glob("**/torch-*.whl"))


def test_a_login_node_is_asked_for_its_card(linux, lab):
    lab.become_login_node()
    assert linux("install", *on(lab), "--yes").outcome == (3, "card-needed")
    installed = linux("install", *on(lab), "--yes", "--card", "A100")
    assert (installed.status, installed["build"]["variant"]) == (0, "cu126"), installed
    line = installed.note("verify-on-gpu-node").splitlines()[-1]
    assert line.startswith("srun --gres=gpu:1 ")
    lab.give_gpu(RTX_4060)
    assert "on Stand-in GPU" in lab.run(line.removeprefix("srun --gres=gpu:1 "))


def test_a_server_with_no_network_is_sent_only_what_it_lacks(linux, lab, server, channel, tmp_path):
    publish(server, "tqdm")
    publish(server, "einops", requires=["tqdm"])
    linux.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    lab.cut_network()
    paper = write(tmp_path / "paper", {"train.py": TRAIN, "requirements.txt": "torch\ntqdm\n"})
    plan = linux("plan", "--project", paper, *on(lab))
    assert (plan["build"]["variant"], "send-packages" in plan.codes("steps")) == ("cu126", True), plan
    status, shown = in_terminal(linux, ["install", "--project", paper, *on(lab)], [("[y/N]", "y")])
    assert (status, shown.count("[y/N]"), "The project is ready" in shown) == (0, 1, True), shown

    (sent,) = lab.here("torch-setup").glob("*/transit/bundle/wheels")
    shutil.rmtree(sent)
    which = ["--prefix", plan["prefix"], *on(lab), "--yes"]
    status, shown = in_terminal(linux, ["add", "einops", *which[:-1]], [("[y/N]", "y")])
    assert (status, [path.name for path in sent.iterdir()]) == (0, ["einops-1.0-py3-none-any.whl"]), shown
    next(lab.here(plan["prefix"]).glob("lib/*/site-packages/torch/lib/core.dll")).unlink()
    repaired = linux("repair", *which)
    assert repaired.status == 0, repaired


def test_a_fix_is_sent_to_a_server_with_no_network_after_one_yes(linux, lab, server, channel, tmp_path):
    for name in ("tqdm", "einops"):
        publish(server, name)
    linux.use_sources(wheels.publish_index(server) | {"conda": [channel]})
    lab.cut_network()
    script = "import importlib, torch\nfor name in ('tqdm', 'einops'): importlib.import_module(name)\nprint('loss')\n"
    there = ["--project", write(tmp_path / "paper", {"train.py": script}), *on(lab)]
    prefix = linux("install", *there, "--yes")["prefix"]
    run = ["run", *there, "--", "python", "train.py"]
    status, shown = in_terminal(linux, run, [("[y/N]", "n")])
    assert (status, "tqdm 1.0" in shown, list(lab.here("").rglob("tqdm*"))) == (1, True, []), shown
    status, shown = in_terminal(linux, run, [("[y/N]", "y")] * 2)
    assert (status, shown.count("[y/N]"), "loss" in shown) == (0, 2, True), shown
    assert linux("undo", "--prefix", prefix, *on(lab), "--yes").status == 0
    again = linux("run", "--yes", *run[1:])
    assert ([each["exit_status"] for each in again["attempts"]], again["can_be_undone"]) == ([1, 1, 0], True), again


def test_a_model_is_sent_to_an_environment_that_is_there(linux, lab, server, channel):
    hub = Hub()
    hub.add("lab/net", {"config.json": b"{}", "model.safetensors": b"weights"})
    linux.use_sources(wheels.publish_index(server) | {"conda": [channel], "models": [hub.as_hugging_face()]})
    lab.cut_network()
    prefix = linux("install", *on(lab), "--yes")["prefix"]
    answer = linux("install", "--prefix", prefix, "--model", "lab/net", *on(lab), "--yes")
    hub.close()
    cached = lab.here(".cache/huggingface").rglob("model.safetensors")
    assert (answer.status, [path.read_bytes() for path in cached]) == (0, [b"weights"]), answer


def test_projects_with_like_names_get_a_folder_each(linux, lab, server, tmp_path):
    needs = {"a/net": "alpha", "b/net": "beta", "b/net-tools": "gamma"}
    options = []
    for folder, package in needs.items():
        publish(server, package)
        options += ["--project", write(tmp_path / folder, {"requirements.txt": package, ".env.local": "KEY=1"})]
    options[-1] = shutil.make_archive(options[-1], "zip", options[-1])
    assert {each["name"] for each in linux("plan", *options, *on(lab))["packages"]} >= set(needs.values())
    assert linux("install", *options, *on(lab), "--yes").status == 0
    copied = {path.parent.name: path.read_text() for path in lab.here("torch-setup/projects").glob("*/*.txt")}
    assert copied == {"net": "alpha", "net-2": "beta", "net-tools": "gamma"}
    assert not list(lab.here("").rglob(".env.local"))


def test_a_copy_that_was_cut_off_goes_on_and_is_checked(linux, lab, tmp_path):
    assert linux("install", *on(lab), "--yes").status == 0
    paper = write(tmp_path / "paper", {"train.py": ""})
    (paper / "data.bin").write_bytes(os.urandom(1 << 20) * 150)
    run = ["run", "--project", paper, *on(lab), "--", "true"]
    there = lab.here("torch-setup/projects/paper")
    for damages in (False, True):
        running = linux.start(*run)
        running.wait_until(lambda: any(path.stat().st_size > 30 << 20 for path in there.glob(".*.part")))
        drop_connection(linux)
        assert running.answer().outcome == (1, "connection-lost")
        (part,) = there.glob(".*.part")
        identity = part.stat().st_ino
        with part.open("r+b") as file:
            file.write(b"damaged" if damages else b"")
            file.flush()
            assert linux(*run).status == 0
        assert snapshot(there) == snapshot(paper)
        assert ((there / "data.bin").stat().st_ino == identity) != damages
        (there / "data.bin").unlink()


def test_in_wsl_an_environment_is_kept_off_the_drives_of_windows(gpu_pc, tmp_path):
    drive, table = tmp_path / "mnt/c", tmp_path / "mountinfo"
    drive.mkdir(parents=True)
    # No 9p can be mounted here, so the program's table of mounts gives that name to a tmpfs.
    script = f"mount -t tmpfs C: {drive} && sed 's/ tmpfs C: / 9p C: /' /proc/$$/mountinfo >{table}"
    script += f' && mount --bind {table} /proc/$$/mountinfo && exec "$@"'
    gpu_pc.sandbox = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
    install = ["install", "--env", "venv", "--yes", "--prefix"]
    gpu_pc.env["WSL_DISTRO_NAME"] = "Ubuntu"
    refused = gpu_pc(*install, drive / "env")
    assert (refused.outcome, "a drive of Windows" in refused["error"]["message"]) == ((1, "bad-folder-name"), True)
    assert gpu_pc(*install, tmp_path / "env").status == 0
