"""A real HTTP server on loopback, laid out like a package index, that can misbehave as mirrors do."""

import base64
import contextlib
import hashlib
import io
import json
import math
import re
import socket
import ssl
import struct
import threading
import time
import zipfile
from collections import Counter
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

BLOCK = 64 * 1024


@dataclass
class Faults:
    """What goes wrong with the files whose path holds `only`. Byte counts are of all that was sent of them."""

    only: str = ""
    link_rate: float = 0
    connection_rate: float = 0
    cut_every: int = 0
    most_connections: int = 0
    refusal: int = 429
    ignore_range: bool = False
    chunked: bool = False
    corrupt: bool = False
    overstates: int = 0  # bytes that it promises beyond the end of the file
    overstates_total: int = 0  # the same, but only in the total of Content-Range
    loses_race: bool = False  # slow on the sample that ranks the sources, so that their order is certain
    slow_at_offset: int = -1
    crawling_offsets: range = range(0)
    # After this many bytes, `then` sets in: "stall", "html", "hang-up" or an HTTP status.
    after: int = 0
    then: str = ""


@dataclass
class Traffic:
    sent: Counter = field(default_factory=Counter)
    open: int = 0
    most_open: int = 0
    refused: int = 0
    agents: set = field(default_factory=set)
    targets: list = field(default_factory=list)


class Throttle:
    def __init__(self):
        self.lock = threading.Lock()
        self.free_at = 0.0

    def wait(self, count, rate):
        if rate:
            with self.lock:
                # A little slack, so that sleeping too long is made up for.
                self.free_at = max(self.free_at, time.monotonic() - 0.01) + count / rate
                until = self.free_at
            time.sleep(max(0, until - time.monotonic()))


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def setup(self):
        super().setup()
        self.throttle = Throttle()
        self.sent = 0
        self.is_proven = False

    def page(self, status, text, content_type="text/html", **headers):
        body = text.encode()
        self.send_response(status)
        for name, value in {"Content-Type": content_type, **headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def do_GET(self):
        server = self.server
        server.traffic.agents.add(self.headers.get("User-Agent"))
        server.traffic.targets.append(self.path)
        raw_path = urlsplit(self.path).path
        path = unquote(raw_path)
        if server.proxy_login and not self.has_logged_in_to_proxy():
            return None
        if (wait := server.busy_seconds_left()) > 0:
            server.traffic.refused += 1
            return self.page(429, "Later", **{"Retry-After": str(math.ceil(wait))})
        if path == server.slow_path:
            time.sleep(server.slow_seconds)
        if server.trickles:
            return self.trickle()
        if server.login and self.headers.get("Authorization") != f"Basic {base64.b64encode(server.login).decode()}":
            return self.page(401, "Who is it?", **{"WWW-Authenticate": "Basic"})
        if server.redirects_files and path in server.files and "?moved" not in self.path:
            return self.page(302, "", Location=raw_path + "?moved")
        for part, reply in server.replies.items():
            if part in self.path:
                return self.page(*reply)
        if path in server.metadata:
            return self.page(200, server.metadata[path], "application/octet-stream")
        if path in server.pages:
            return self.page(200, *server.pages[path])
        if path not in server.files or "+" in raw_path:
            return self.page(server.missing_status, "<Error><Code>AccessDenied</Code></Error>", "application/xml")
        faults = server.faults if server.faults.only in path else Faults()
        with server.lock:
            refused = faults.most_connections and server.traffic.open >= faults.most_connections
            server.traffic.refused += bool(refused)
            server.traffic.open += not refused
            server.traffic.most_open = max(server.traffic.most_open, server.traffic.open)
        if refused:
            return self.page(faults.refusal, "Too many connections")
        self.is_counted = True
        try:
            self.send_file(path, faults)
        finally:
            self.stop_counting()

    do_HEAD = do_GET

    def trickle(self):
        self.send_response(200)
        self.end_headers()
        while not self.server.closing.wait(0.5):
            self.wfile.write(b" ")

    def has_logged_in_to_proxy(self):
        """NTLM proves the connection, in two rounds. The account is noted, and its password not checked."""
        scheme, _, token = self.headers.get("Proxy-Authorization", "").partition(" ")
        message, challenge = base64.b64decode(token), self.server.proxy_login
        if challenge == "NTLM" and scheme == "NTLM" and message[8] == 1:
            flags = struct.pack("<I", 0x00088201)
            second = b"NTLMSSP\0\2\0\0\0" + struct.pack("<HHI", 0, 0, 48) + flags + b"12345678" + bytes(8)
            challenge += " " + base64.b64encode(second + struct.pack("<HHI", 0, 0, 48)).decode()
        elif (scheme == challenge == "NTLM" and message[8] == 3) or message == b"lab:s3cret" or self.is_proven:
            self.is_proven = scheme != "Basic"
            return True
        self.page(407, "Who is it?", **{"Proxy-Authenticate": challenge})
        return False

    def stop_counting(self):
        with self.server.lock:
            self.server.traffic.open -= self.is_counted
            self.is_counted = False

    def trouble(self, faults):
        return faults.then if self.server.sent(faults.only) >= faults.after else ""

    def send_file(self, path, faults):
        trouble = self.trouble(faults)
        if trouble == "html":
            return self.page(200, "<!DOCTYPE html><html>Please log in</html>", "application/octet-stream")
        if trouble.isdigit():
            return self.page(int(trouble), "No")
        file = self.server.files[path]
        real_size = file.stat().st_size if isinstance(file, Path) else len(file)
        size = real_size + faults.overstates
        total = size + faults.overstates_total
        wanted = None if faults.ignore_range else re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", ""))
        begin, end = (int(wanted[1]), min(size, int(wanted[2] or size) + 1)) if wanted else (0, size)
        if begin >= size:
            return self.page(416, "", **({"Content-Range": f"bytes */{total}"} if faults.overstates_total else {}))
        self.send_response(206 if wanted else 200)
        self.send_header("ETag", f'"{id(file)}"')
        self.send_header(*(("Connection", "close") if faults.chunked else ("Content-Length", str(end - begin))))
        if not faults.ignore_range:
            self.send_header("Accept-Ranges", "bytes")
        if wanted:
            self.send_header("Content-Range", f"bytes {begin}-{end - 1}/{total}")
        self.end_headers()
        if self.command == "GET":
            self.send_body(path, begin, min(end, real_size), faults)
            self.close_connection |= end > real_size

    def blocks(self, path, begin, end, length):
        file = self.server.files[path]
        if isinstance(file, Path):
            with file.open("rb") as stream:
                stream.seek(begin)
                yield from (stream.read(min(length, end - offset)) for offset in range(begin, end, length))
        else:
            yield from (file[offset : min(offset + length, end)] for offset in range(begin, end, length))

    def send_body(self, path, begin, end, faults):
        server = self.server
        rate = 1000 if faults.loses_race and (begin, end) == (0, 512 * 1024) else faults.connection_rate
        if begin <= faults.slow_at_offset < end:
            faults.slow_at_offset, rate = -1, 1000
        left = end - begin
        for block in self.blocks(path, begin, end, int(min(BLOCK, rate / 10 or BLOCK))):
            while self.trouble(server.faults if faults.then else faults) == "stall" and not server.closing.wait(0.05):
                pass
            if self.trouble(faults) not in ("", "stall") or (faults.cut_every and self.sent >= faults.cut_every):
                self.close_connection = True
                return
            self.throttle.wait(len(block), 20_000 if end - left in faults.crawling_offsets else rate)
            server.link.wait(len(block), faults.link_rate)
            left -= len(block)
            if left == 0:
                self.stop_counting()  # before the client can know, and ask again
            self.wfile.write(bytes(len(block)) if faults.corrupt else block)
            self.sent += len(block)
            with server.lock:
                server.traffic.sent[path] += len(block)


class Server(ThreadingHTTPServer):
    """It also answers as a proxy would, by ignoring the host in a request."""

    request_queue_size = 64
    missing_status = 403  # as on PyTorch's host
    login = None  # b"name:password", without which nothing is served
    proxy_login = None  # "Basic", for lab:s3cret, or "NTLM"
    busy_seconds, busy_since = 0, None
    slow_path = ""
    slow_seconds = 0.3
    trickles = False  # every answer, for ever
    redirects_files = False  # as SJTU and GitHub do

    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server_port}"
        self.files, self.pages, self.links = {}, {}, {}
        self.metadata = {}  # the small file beside a wheel, which PyTorch's own index has and its mirrors lack
        self.replies = {}  # a status and a text, for any request that holds the key
        self.faults, self.traffic = Faults(), Traffic()
        self.lock, self.closing, self.link = threading.Lock(), threading.Event(), Throttle()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_):
        pass  # clients hang up all the time

    def close(self):
        self.closing.set()
        with contextlib.suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)  # wakes serve_forever
        self.shutdown()
        self.socket.close()

    def require_login(self, password):
        """Gives the address to use. The links become absolute, as a real index's are, and so carry no password."""
        self.login = f"lab:{password}".encode()
        self.pages = {path: (page[0].replace('href="/', f'href="{self.url}/'),) for path, page in self.pages.items()}
        return self.url.replace("://", f"://lab:{quote(password, safe='')}@")

    def sent(self, part=""):
        with self.lock:
            return sum(count for path, count in self.traffic.sent.items() if part in path)

    def publish_conda(self, records, cache=None):
        """A channel at /conda that lists these conda-meta records, and has their files if a cache is given."""
        self.missing_status = 404
        keys = ("name", "version", "build", "build_number", "sha256", "md5", "size", "noarch")
        for subdir in ("linux-64", "noarch"):
            index = {"info": {"subdir": subdir}, "packages": {}, "packages.conda": {}}
            for record in records:
                name = record["fn"]
                if record["url"].endswith(f"/{subdir}/{name}"):
                    entry = {key: record[key] for key in keys if record.get(key) is not None} | {"subdir": subdir}
                    # Names alone: a record has the package's own bounds, which conda-forge's index has since patched.
                    entry["depends"] = [each.split()[0] for each in record["depends"]]
                    index["packages.conda" if name.endswith(".conda") else "packages"][name] = entry
                    if cache:
                        self.files[f"/conda/{subdir}/{name}"] = cache / "conda" / subdir / name
            self.pages[f"/conda/{subdir}/repodata.json"] = (json.dumps(index), "application/json")

    def date_files(self, dates):
        """Has /simple tell when each file was uploaded: by the start of its name, or else long ago."""
        for page, links in self.links.items():
            if page.startswith("/simple/"):
                files = []
                for name, link in links.items():
                    date = next((date for start, date in dates.items() if name.startswith(start)), "2010-01-01")
                    url, _, sha256 = link.split('"')[1].partition("#sha256=")
                    entry = {"filename": name, "url": url, "hashes": {"sha256": sha256}}
                    files.append(entry | {"upload-time": f"{date}T00:00:00Z"})
                document = {"meta": {"api-version": "1.0"}, "name": page.split("/")[2], "files": files}
                self.pages[page] = (json.dumps(document), "application/vnd.pypi.simple.v1+json")

    def be_busy(self, seconds):
        """From the next request on, however late that comes."""
        self.busy_seconds, self.busy_since = seconds, None

    def busy_seconds_left(self):
        self.busy_since = self.busy_since or time.monotonic()
        return self.busy_since + self.busy_seconds - time.monotonic()

    def publish(self, folder, name, content, sha256=True, flat=False, files_at=None, attributes=""):
        """As PyTorch does: the file in `folder`, and its project's page one level below. `flat` is Aliyun's way."""
        self.files[f"{files_at or folder}/{name}"] = content
        self.metadata.pop(f"{files_at or folder}/{name}.metadata", None)
        if sha256 is True and isinstance(content, Path):
            with content.open("rb") as stream:
                sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
        elif sha256 is True:
            sha256 = hashlib.sha256(content).hexdigest()
        project = name.split("-")[0].lower().replace("_", "-")
        page = f"{folder}/" if flat else f"{folder}/{project}/"
        href = name.replace("+", "&#43;") if flat else f"{files_at or folder}/{quote(name)}"
        href += f"#sha256={sha256}" if sha256 else ""
        self.add_links(page, {name: f'<a href="{href}"{attributes}>{name}</a>'})

    def publish_metadata(self, folder, name, content):
        with zipfile.ZipFile(io.BytesIO(content)) as wheel:
            (path,) = (each for each in wheel.namelist() if each.endswith(".dist-info/METADATA"))
            self.metadata[f"{folder}/{name}.metadata"] = wheel.read(path).decode()

    def add_links(self, page, anchors):
        self.links.setdefault(page, {}).update(anchors)
        self.pages[page] = (f"<!DOCTYPE html><html><body>{'<br>'.join(self.links[page].values())}</body></html>",)
