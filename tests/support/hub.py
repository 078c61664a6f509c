"""A stand-in for Hugging Face or a mirror of it. As there, large files lie on another host, behind a redirect."""

import hashlib
import json
import re
from urllib.parse import parse_qs, quote, unquote, urlsplit

from .server import Handler, Server

PAGE = 3  # entries of a listing
LARGE = 100_000


def git_hash(content):
    return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


class HubHandler(Handler):
    def do_GET(self):
        hub, address = self.server, urlsplit(self.path)
        hub.logins.append(self.headers.get("Authorization"))
        if hub.leads_to:
            return self.page(308, "", Location=hub.leads_to + self.path)
        if self.headers.get("Referer"):
            return self.page(403, "Foreign referer")
        if (wait := hub.busy_seconds_left()) > 0:
            hub.traffic.refused += 1
            return self.page(429, "Later", RateLimit=f'"api";r=0;t={int(wait) + 1}')
        form = r"/(?:api/models/(.+?)/(revision|tree)|(.+?)/resolve)/([^/]+)/?(.*)"
        asked = re.fullmatch(form, unquote(address.path))
        model = asked and hub.models.get(asked[1] or asked[3])
        if not model or asked[4] not in ("main", model["commit"]):
            return self.page(401, '{"error": "Invalid username or password."}', "application/json")
        may_read = not model["token"] or self.headers.get("Authorization") == f"Bearer {model['token']}"
        if asked[2] == "revision":
            info = {"id": asked[1], "sha": model["commit"], "gated": "manual" if model["token"] else False}
            info["siblings"] = [{"rfilename": path} for path in model["files"]]
            return self.page(200, json.dumps(info), "application/json")
        if asked[2] == "tree":
            return self.tree(model, address, may_read)
        if not may_read:
            return self.page(403 if self.headers.get("Authorization") else 401, "Gated")
        return self.resolve(model, asked[5])

    do_HEAD = do_GET

    def tree(self, model, address, may_read):
        first = int(parse_qs(address.query).get("cursor", [0])[0])
        entries = []
        for path, content in list(model["files"].items())[first : first + PAGE]:
            entries.append({"type": "file", "oid": model["oids"][path][:40], "size": len(content), "path": path})
            if len(content) >= LARGE:
                oid = model["oids"][path] if may_read else "*" * 64
                entries[-1]["lfs"] = {"oid": oid, "size": len(content), "pointerSize": 133}
        following = f'<{self.server.url}{address.path}?recursive=true&cursor={first + PAGE}>; rel="next"'
        headers = {"Link": following} if first + PAGE < len(model["files"]) else {}
        self.page(200, json.dumps(entries), "application/json", **headers)

    def resolve(self, model, path):
        if path not in model["files"]:
            return self.page(404, "Entry not found", **{"X-Error-Code": "EntryNotFound"})
        content, oid = model["files"][path], model["oids"][path]
        if len(content) >= LARGE:
            headers = {"X-Repo-Commit": model["commit"], "X-Linked-Etag": f'"{oid}"', "X-Linked-Size": len(content)}
            return self.page(302, "", Location=f"{self.server.storage.url}/{oid}/{quote(path)}", **headers)
        self.path = f"/{oid}/{quote(path)}"
        self.extra_headers = {"X-Repo-Commit": model["commit"], "X-Linked-Etag": f'"{oid}"'}
        return super().do_GET()

    def end_headers(self):
        for name, value in self.__dict__.pop("extra_headers", {}).items():
            self.send_header(name, value)
        super().end_headers()


class StorageHandler(Handler):
    def do_GET(self):
        self.server.logins.append(self.headers.get("Authorization"))
        super().do_GET()

    do_HEAD = do_GET


class Hub(Server):
    leads_to = ""  # every request is sent on to this address

    def __init__(self):
        super().__init__()
        self.RequestHandlerClass, self.models, self.logins = HubHandler, {}, []
        self.storage = Server()
        self.storage.RequestHandlerClass, self.storage.logins = StorageHandler, []

    def close(self):
        self.storage.close()
        super().close()

    def source(self, name="mirror", **more):
        return {"name": name, "url": self.url, "connections": 8, **more}

    def as_hugging_face(self):
        return self.source("Hugging Face", is_hugging_face=True)

    def add(self, name, files, token=None):
        """Gives the commit."""
        oids = {}
        for path, content in files.items():
            oids[path] = hashlib.sha256(content).hexdigest() if len(content) >= LARGE else git_hash(content)
            (self.storage if len(content) >= LARGE else self).files[f"/{oids[path]}/{path}"] = content
        commit = git_hash(repr(oids).encode())
        self.models[name] = {"commit": commit, "files": files, "oids": oids, "token": token}
        return commit
