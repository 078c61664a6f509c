"""Repositories of the tests' own, served on loopback by git's real HTTP backend."""

import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.environments import write


def git(folder, *words, date="2021-03-04T12:00:00"):
    dates = {"GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date}
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *words]
    return subprocess.check_output(command, cwd=folder, env=os.environ | dates, text=True).strip()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        path, _, query = self.path.partition("?")
        variables = {
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", "") if self.server.protocol == 2 else "",
        }
        request = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = subprocess.run(["git", "http-backend"], input=request, env=os.environ | variables, capture_output=True)
        head, _, body = answer.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        self.send_response(int(headers.pop("Status", "200")[:3]))
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: self.server.most_bytes])

    do_POST = do_GET  # noqa: N815


class GitHost(ThreadingHTTPServer):
    protocol = 2
    most_bytes = None  # of one answer

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), Handler)
        self.root, self.url = root, f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def commit(self, name, files, submodules=None, **options):
        """Into lab/NAME. `submodules` has the commit of each path. Gives the new commit."""
        folder = write(self.root / "lab" / name, files)
        git(folder, "init", "--quiet", "--initial-branch=main")
        git(folder, "config", "uploadpack.allowFilter", "true")
        git(folder, "add", "--", *files)
        for path, commit in (submodules or {}).items():
            git(folder, "update-index", "--add", "--cacheinfo", f"160000,{commit},{path}")
        git(folder, "commit", "--quiet", "--message", "Change", **options)
        return git(folder, "rev-parse", "HEAD")

    def close(self):
        self.shutdown()
        self.server_close()
