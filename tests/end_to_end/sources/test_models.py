"""Finding, fetching and deleting models, against stand-ins for Hugging Face and its mirror."""

import hashlib
import json
import socket

import pytest
from support import environments, wheels
from support.environments import files_in, publish, write
from support.hub import Hub
from support.program import snapshot
from support.server import Faults

WEIGHTS = wheels.noise(3_000_000)
NEEDED = {"config.json": b"{}", "1_Pooling/config.json": b'{"a": 1}', "empty.txt": b"", "model.safetensors": WEIGHTS}
OTHERS = {"pytorch_model.bin": WEIGHTS[::-1], "tf_model.h5": WEIGHTS[1:], "onnx/model.onnx": WEIGHTS[2:]}
# Stands in for the client only where a test asks which variables it is given.
SHOW = "import huggingface_hub, torch, json, os; print(json.dumps(dict(os.environ)))"


@pytest.fixture
def new_hub():
    hubs = []

    def make():
        hubs.append(Hub())
        hubs[-1].add("lab/net", OTHERS | NEEDED)
        return hubs[-1]

    yield make
    for each in hubs:
        each.close()


@pytest.fixture
def hub(new_hub):
    return new_hub()


@pytest.fixture
def silent():
    """Hugging Face where it is blocked: it takes a connection and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        yield {"name": "Hugging Face", "url": url, "connections": 8, "is_hugging_face": True}


def use(pc, *sources, **more):
    pc.use_sources(json.loads((pc.folder / "sources.json").read_text()) | {"models": list(sources)} | more)


@pytest.fixture
def pc(gpu_pc, env, hub):
    use(gpu_pc, hub.as_hugging_face())
    write(environments.site(env), {"huggingface_hub.py": ""})
    gpu_pc.cache = gpu_pc.folder / ".cache/huggingface/hub"
    gpu_pc.fetch = lambda *words: gpu_pc("fetch", *words, "--prefix", env, "--yes")
    return gpu_pc


def held(cache, name="lab--net"):
    """What a client finds, by way of the ref."""
    folder = cache / f"models--{name}"
    commit = folder / "snapshots" / (folder / "refs/main").read_text()
    assert not any(path.is_symlink() for path in folder.rglob("*"))
    return {str(path.relative_to(commit)): path.read_bytes() for path in commit.rglob("*") if path.is_file()}


def variables_of_script(pc, env, script=SHOW):
    done = pc.python(env, "-c", script)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_one_format_is_fetched_once_and_only_what_is_ours_is_deleted(pc, env, hub):
    answer = pc.fetch(f"{hub.url}/lab/net/tree/main")
    assert (answer.status, held(pc.cache), hub.storage.sent()) == (0, NEEDED, len(WEIGHTS)), answer
    assert {file["name"] for file in answer["files"]} == {"config.json", "empty.txt", "model.safetensors"}
    assert pc.fetch("lab/net")["steps"] == []

    changed = NEEDED | {"config.json": b"{ }"}
    commit = hub.add("lab/net", changed)
    assert (pc.fetch("lab/net").status, held(pc.cache), hub.storage.sent()) == (0, changed, len(WEIGHTS))

    theirs = environments.save_files(pc.cache, ["models--their--own/blobs/1", "models--lab--net/notes.txt"])
    theirs |= environments.save_files(pc.cache, [f"models--lab--net/snapshots/{commit}/config.json"])
    before = snapshot(pc.cache)
    listed = pc("clean", "--yes")["models"]
    assert [(each["id"], each["can_be_chosen"]) for each in listed] == [("lab/net", True), ("their/own", False)]
    assert len(WEIGHTS) <= listed[0]["size"] < len(WEIGHTS) + 100
    assert pc("clean", "--model", "their/own", "--yes").outcome == (1, "model-not-ours")
    assert snapshot(pc.cache) == before
    assert pc("clean", "--model", "lab/net", "--yes").status == 0
    assert set(files_in(pc.cache)) == {*theirs, pc.cache / "models--lab--net/refs/main"}


def test_deleting_our_copy_leaves_the_users_own_in_use(pc, hub):
    write(pc.cache / "models--lab--net", {"refs/main": "a" * 40, f"snapshots/{'a' * 40}/config.json": "theirs"})
    assert (pc.fetch("lab/net").status, held(pc.cache)) == (0, NEEDED)
    assert (pc("clean", "--model", "lab/net", "--yes").status, held(pc.cache)) == (0, {"config.json": b"theirs"})


def test_a_library_from_before_safetensors_gets_the_other_format(pc, env, server):
    publish(server, "transformers", "4.22.0")
    environments.uv(env, "--no-index", *environments.links_on(server), "transformers")
    assert pc.fetch("lab/net").status == 0
    assert {"pytorch_model.bin", "model.safetensors"} & set(held(pc.cache)) == {"pytorch_model.bin"}


def test_a_blocked_hub_gives_way_to_the_mirror_which_never_gets_the_token(pc, env, hub, silent):
    use(pc, silent, hub.source())
    write(pc.folder, {".cache/huggingface/token": "hf_secret\n"})
    assert (pc.fetch("lab/net").status, held(pc.cache)) == (0, NEEDED)
    told = variables_of_script(pc, env)
    assert (told["HF_ENDPOINT"], told["HF_HUB_DISABLE_IMPLICIT_TOKEN"]) == (hub.url, "1")
    assert {"HF_HUB_OFFLINE", "HF_HOME"} & set(told) == set()
    assert set(hub.logins + hub.storage.logins) == {None}
    own = f"import os; os.environ.setdefault('HF_ENDPOINT', '{hub.storage.url}'); {SHOW}"
    assert variables_of_script(pc, env, own)["HF_ENDPOINT"] == hub.storage.url
    assert "HF_ENDPOINT" not in variables_of_script(pc, env, f"import sys; sys.argv[1:] = ['auth']; {SHOW}")

    pc.env["HF_ENDPOINT"] = silent["url"]
    assert variables_of_script(pc, env)["HF_HUB_OFFLINE"] == "1"
    del pc.env["HF_ENDPOINT"]
    assert pc("undo", "--prefix", env, "--yes").status == 0
    assert "HF_ENDPOINT" not in variables_of_script(pc, env)


def test_a_mirror_that_only_leads_back_is_not_chosen(pc, env, hub, new_hub):
    looping = new_hub()
    looping.leads_to = hub.url
    use(pc, looping.source())
    refused = pc.fetch("lab/net")
    assert (refused.outcome, "another site" in refused["error"]["detail"]) == ((1, "model-hub-unreachable"), True)
    use(pc, looping.source("looping"), hub.source())
    assert (pc.fetch("lab/net").status, variables_of_script(pc, env)["HF_ENDPOINT"]) == (0, hub.url)


@pytest.mark.parametrize("faults", [{"chunked": True, "ignore_range": True}, {"cut_every": 400_000}, {"corrupt": True}])
def test_the_mirrors_faults_never_spoil_the_cache(pc, hub, new_hub, faults):
    hub.storage.faults = Faults(**faults)
    use(pc, hub.source())
    if "corrupt" in faults:
        assert pc.fetch("lab/net").outcome == (1, "download-corrupt")
        assert not list(pc.cache.glob("*/refs/*")) + list(pc.cache.glob("*/snapshots/*/model.safetensors"))
        use(pc, hub.source(), new_hub().source("sound"))
    assert (pc.fetch("lab/net").status, held(pc.cache)) == (0, NEEDED)


def test_a_small_file_is_checked_by_gits_hash(pc, hub):
    (path,) = (each for each in hub.files if each.endswith("/1_Pooling/config.json"))
    hub.files[path] = b'{"a": 2}'
    assert pc.fetch("lab/net").outcome == (1, "download-corrupt")


def test_a_killed_fetch_goes_on(pc, env, hub):
    hub.storage.faults = Faults(link_rate=1_000_000)
    running = pc.start("fetch", "lab/net", "--prefix", env, "--yes")
    running.wait_until(lambda: hub.storage.sent() > 2_500_000)
    running.kill()
    hub.storage.faults = Faults()
    assert (pc.fetch("lab/net").status, held(pc.cache)) == (0, NEEDED)
    assert hub.storage.sent() < 1.5 * len(WEIGHTS)


def test_a_rate_limit_is_sat_out_or_named(pc, hub):
    hub.be_busy(200)
    assert (pc.fetch("lab/net").outcome, hub.traffic.refused) == ((1, "model-rate-limited"), 1)
    hub.be_busy(3)
    assert (pc.fetch("lab/net").status, hub.traffic.refused) == (0, 2)


def test_a_gated_model_gets_its_page_and_the_token_goes_only_to_hugging_face(pc, hub, new_hub):
    mirror = new_hub()
    for each in (hub, mirror):
        each.add("lab/gated", NEEDED, token="hf_right")
    use(pc, mirror.source(), hub.as_hugging_face())
    for token in ("", "hf_wrong"):
        pc.env["HF_TOKEN"] = token
        refused = pc.fetch("lab/gated")
        assert (refused.outcome, ".co/lab/gated" in refused["error"]["next"]) == ((1, "model-gated"), True)
    pc.env["HF_TOKEN"] = "hf_right"
    answer = pc.fetch("lab/gated")
    assert (answer.status, held(pc.cache, "lab--gated")) == (0, NEEDED), answer
    assert set(mirror.logins + mirror.storage.logins + hub.storage.logins) == {None}
    assert "hf_right" not in "".join([json.dumps(answer), answer.stderr, *files_in(pc.home).values()])


def test_no_name_leads_out_of_the_cache(pc, hub):
    names = ["../../../../out.json", "/abs.json", "..\\out.json", "C:out.json", "1_a/../../../../../out.json"]
    hub.add("lab/evil", NEEDED | dict.fromkeys(names, b"x"))
    assert (pc.fetch("lab/evil").status, held(pc.cache, "lab--evil")) == (0, NEEDED)
    assert not list(pc.folder.rglob("*out.json"))
    for typed in ("../net", "lab/net:../x", "a/b/c"):
        assert pc.fetch(typed).outcome == (2, "bad-model-name")
    assert pc.fetch("lab/absent").outcome == (1, "model-not-found")


def test_the_users_variables_win_over_the_environments_folder(pc, env, hub):
    pc.env["HF_ENDPOINT"] = hub.url
    assert pc.fetch("lab/net").status == 0
    assert pc.fetch("lab/net", "--model-folder", pc.folder / "模型").status == 0
    assert (held(pc.folder / "模型/hub"), hub.storage.sent()) == (NEEDED, len(WEIGHTS))
    told = variables_of_script(pc, env)
    assert (told["HF_HUB_CACHE"], told["TORCH_HOME"]) == (f"{pc.folder}/模型/hub", f"{pc.folder}/模型/torch")
    pc.env["HF_HOME"] = str(pc.folder / "mine")
    assert (pc.fetch("lab/net").status, held(pc.folder / "mine/hub")) == (0, NEEDED)
    assert "HF_HUB_CACHE" not in variables_of_script(pc, env)


def test_a_full_home_drive_gives_way_to_the_environments(pc, env):
    (pc.folder / ".cache").mkdir()
    pc.sandbox = ["bwrap", "--dev-bind", "/", "/", "--size", "1000000", "--tmpfs", pc.folder / ".cache"]
    answer = pc.fetch("lab/net")
    assert (answer.status, held(pc.home / "torch-setup-models/hub")) == (0, NEEDED), answer


def test_torchvisions_weights_are_those_that_the_installed_release_loads(pc, env, hub, server):
    name = f"resnet50-{hashlib.sha256(WEIGHTS).hexdigest()[:8]}.pth"
    server.files |= {f"/models/{name}": WEIGHTS, "/models/resnet50-11ad3fa6.pth": WEIGHTS}
    use(pc, hub.as_hugging_face(), weights=[server.url + "/models"])
    assert pc.fetch("resnet50").outcome == (1, "download-corrupt")
    table = f"model_urls = {{\n    'resnet50': 'https://weights.invalid/models/{name}',\n}}"
    write(environments.site(env), {"torchvision/models/resnet.py": table})
    assert pc.fetch("resnet50").status == 0
    assert {path.name for path in (pc.folder / ".cache/torch/hub/checkpoints").iterdir()} == {name}


PAPER = {
    "train.py": "import argparse, torch\nparser = argparse.ArgumentParser()\n"
    "parser.add_argument('--net', default='lab/net')\n"
    "args = parser.parse_args()\nfrom 加载 import Auto\nAuto.from_pretrained(args.net)\n",
    "加载.py": "import os\nclass Auto:\n    def from_pretrained(name):\n"
    "        cache = os.path.expanduser('~/.cache/huggingface/hub/models--' + name.replace('/', '--'))\n"
    "        if not os.path.exists(cache + '/refs/main'):\n"
    "            raise OSError(\"We couldn't connect to 'https://hub.invalid' to load the files\")\n",
    "README.md": "Get [the data](https://pan.baidu.com/s/1abc) (提取码：x7k2) and put it in `data/raw`.",
    ".env": "KEY=secret",
}


@pytest.mark.slow
def test_a_plan_lists_the_models_and_an_install_fetches_only_those_that_are_named(pc, hub):
    paper = write(pc.folder / "paper", PAPER)
    plan = pc("plan", "--project", paper)
    (model,) = plan["models"]
    assert (model["id"], model["from"], model["size"]) == ("lab/net", "train.py:6", sum(map(len, NEEDED.values())))
    by_hand = {"address": "https://pan.baidu.com/s/1abc", "from": "README.md:1", "path": "data/raw", "code": "x7k2"}
    assert plan["by_hand"] == [by_hand]
    assert pc("plan", "--project", paper, "--model-source", "http://127.0.0.1:9")["models"][0]["size"] is None
    pc.install("unasked", "--project", paper)
    assert not pc.cache.exists()
    env = pc.install("asked", "--project", paper, "--model", "all")
    assert held(pc.cache) == NEEDED
    assert (pc("remove", "--prefix", env, "--yes").status, env.exists(), held(pc.cache)) == (0, False, NEEDED)


def test_run_fetches_the_model_that_the_command_names(pc, env, hub):
    hub.add("lab/other", NEEDED)
    pc.cwd = write(pc.folder / "paper", PAPER)
    run = ("run", "--prefix", env, "--", "python", "train.py", "--net", "lab/other")
    assert (pc(*run).status, pc.cache.exists()) == (1, False)
    answer = pc(run[0], "--yes", *run[1:])
    assert (answer.status, [each.name for each in pc.cache.iterdir()]) == (0, ["models--lab--other"]), answer


@pytest.mark.slow
@pytest.mark.parametrize("by_script", [False, True])
def test_a_bundle_brings_the_code_and_its_models(pc, hub, channel, by_script):
    use(pc, hub.as_hugging_face(), conda=[channel])
    paper, bundle = write(pc.folder / "paper", PAPER), pc.folder / "bundle"
    made = pc("bundle", "--project", paper, "--model", "all", "--with-code", "--out", bundle)
    assert (made.status, pc.cache.exists()) == (0, False), made
    pc.sandbox = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--ro-bind", bundle, bundle, "--tmpfs", paper]
    if by_script:
        done = pc.run("bash", bundle / "install.sh", pc.folder / "there")
        assert done.returncode == 0, done.stderr
        pc.cwd = pc.home / "envs/projects/paper"
    else:
        answer = pc("install", "--bundle", bundle, "--prefix", pc.folder / "there", "--yes")
        assert answer.status == 0, answer
        pc.cwd = pc.folder / answer["project"]
    assert (held(pc.cache), (pc.cwd / ".env").exists()) == (NEEDED, False)
    assert pc.python(pc.folder / "there", "train.py").returncode == 0
