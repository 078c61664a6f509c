"""For the wizard's tests: serves the stand-in wheels until stdin closes, and saves copies beside the sources file.

Arguments: SOURCES_FILE BYTES_PER_SECOND [--with-conda] [--with-news] [--with-older] [--with-repository]
[--with-models] [--with-ssh]
With --with-ssh, lab/"ssh config" beside it names a server "lab", which asks for a password and has a new key.
The repository's address is saved as repository.txt. It needs einops from git, where that does not build.
A line on stdin gives the bytes per second for later requests (0 is no limit), or a method of the lab to call.
"""

import json
import sys
from datetime import date
from pathlib import Path

from . import frozen_channel, indexes, wheels
from .git_host import GitHost
from .hub import Hub
from .program import RTX_4060
from .server import Faults, Server
from .ssh_server import SshServer

server = Server()
server.faults = Faults(only="/torch-", connection_rate=float(sys.argv[2]))
channel = frozen_channel.publish(Server()) if "--with-conda" in sys.argv else "conda-forge"
sources = wheels.publish_index(server) | {"conda": [channel]}
if "--with-older" in sys.argv:
    wheels.publish_build(server, "cu126", "2.8.0", "0.23.0")
if "--with-news" in sys.argv:
    indexes.publish_release(server, "3.1.0", "1.1.0")
    indexes.publish_nightly(server, indexes.days_ago(1))
    server.files["/libtorch/cpu/libtorch-shared-with-deps-2.16.0+cpu.zip"] = indexes.libtorch_zip(200, 0.002)
    sources |= {"amd": [indexes.publish_rocm(server, "linux", 0.002)], "libtorch": [server.url + "/libtorch"]}
if "--with-repository" in sys.argv:
    host = GitHost(Path(sys.argv[1]).parent / "host")
    wheels.folder_package(host.root / "lab/einops", "einops", build="raise SystemExit('ops.c: No such file')")
    host.commit(
        "einops", {name: (host.root / "lab/einops" / name).read_text() for name in ("backend.py", "pyproject.toml")}
    )
    files = {"requirements.txt": f"einops @ git+{host.url}/lab/einops\n", "train.py": "import einops\n"}
    host.commit("paper", files, date=f"{date.today()}T00:00:00")
    (host.root.parent / "repository.txt").write_text(host.url + "/lab/paper")
if "--with-models" in sys.argv:
    hub = Hub()
    for name in ("lab/net", "lab/other"):
        hub.add(name, {"config.json": b"{}", "model.safetensors": wheels.noise(3_000_000)})
    sources["models"] = [hub.as_hugging_face()]
if "--with-ssh" in sys.argv:
    lab = SshServer(Path(sys.argv[1]).parent / "lab")
    lab.give_gpu(RTX_4060)
    lab.use_sources(json.dumps(sources))
    lab.sign_in_with(False)
    (lab.folder / "known_hosts").unlink()
Path(sys.argv[1]).write_text(json.dumps(sources))
for package, module in {"ipykernel": "ipykernel", "pyyaml": "yaml", "tqdm": "tqdm", "einops": "einops"}.items():
    server.publish("/simple", *wheels.wheel(package, "7.0", {f"{module}.py": ""}))
(Path(sys.argv[1]).parent / "saved").mkdir(exist_ok=True)
for path, content in server.files.items():
    (Path(sys.argv[1]).parent / "saved" / Path(path).name).write_bytes(content)
print("ready", flush=True)
for line in sys.stdin:
    if line.strip().isdigit():
        server.faults.connection_rate = float(line)
    else:
        getattr(lab, line.strip())()
    print("ready", flush=True)
