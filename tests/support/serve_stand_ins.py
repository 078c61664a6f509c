"""For the wizard's tests: serves the stand-in wheels until stdin closes. Arguments: SOURCES_FILE BYTES_PER_SECOND"""

import json
import sys
from pathlib import Path

from . import wheels
from .server import Faults, Server

server = Server()
server.faults = Faults(only="/torch-", connection_rate=float(sys.argv[2]))
Path(sys.argv[1]).write_text(json.dumps(wheels.publish_index(server)))
print("ready", flush=True)
sys.stdin.read()
