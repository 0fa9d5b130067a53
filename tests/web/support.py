"""Real servers on loopback, in a thread or as a process, and a plain client for them."""

import http.client
import json
import socket
import subprocess
import sys
import threading
from urllib.parse import urlsplit

from lore.project.api import open_project
from lore.web.server import listen
from tests.support import ROOT, Sandbox

FILES = {"api/orders.py": "def place():\n    print(1)\n", "api/v2/pay.py": "x = 1\n", "web/Cart.tsx": "print(2)\n"}


class Client:
    """`get`, `post` and `patch` start from `prefix`, check the status, and give the JSON."""

    def __init__(self, url, prefix="/api"):
        self.url, self.prefix = url, prefix
        self.port, self.token = urlsplit(url).port, url.partition("token=")[2]

    def at(self, prefix):
        return Client(self.url, prefix)

    def request(self, method, path, body=None, **headers):
        """With the token, unless `Authorization` is given. The reply has its `body`."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, path, body, {"Authorization": f"Bearer {self.token}", **headers})
            reply = connection.getresponse()
            reply.body = reply.read()
            return reply
        finally:
            connection.close()

    def call(self, method, path, body=None, expect=200):
        reply = self.request(method, self.prefix + path, None if body is None else json.dumps(body))
        if reply.status != expect:
            raise AssertionError(f"{method} {path} gave {reply.status}, not {expect}: {reply.body[:400]}")
        return json.loads(reply.body)

    def get(self, path, expect=200):
        return self.call("GET", path, None, expect)

    def post(self, path, /, expect=200, **body):
        return self.call("POST", path, body, expect)

    def patch(self, path, /, expect=200, **body):
        return self.call("PATCH", path, body, expect)

    def connect(self, data):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=30)
        connection.sendall(data)
        return connection

    def head_of(self, first_line, *lines):
        own = (f"Host: 127.0.0.1:{self.port}", f"Authorization: Bearer {self.token}")
        return "\r\n".join([first_line, *own, *lines, "", ""]).encode("latin-1")

    def raw(self, data, hang_up=False):
        """The status and the JSON that these very bytes get."""
        with self.connect(data) as connection:
            if hang_up:
                connection.shutdown(socket.SHUT_WR)
            with connection.makefile("rb") as stream:
                head, _, body = stream.read().partition(b"\r\n\r\n")
        return int(head.split()[1]), json.loads(body)


def start(sandbox, *arguments, command=(sys.executable, "-S", ROOT / "serve.py"), browser=False):
    """The process and its URL. It ends with the test."""
    words = [*command, *arguments, *([] if browser else ["--no-browser"])]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen(words, env=sandbox.env, encoding="utf-8", **pipes)
    sandbox.addCleanup(lambda: process.returncode is None and (process.terminate(), process.communicate()))
    url = process.stdout.readline().strip()
    if not url:
        raise AssertionError(process.communicate()[1])
    return process, url


class Served(Sandbox):
    """`self.api` speaks to a server in this process. A test fails if that logs a bug."""

    def setUp(self):
        super().setUp()
        self.server = listen(0)
        threading.Thread(target=self.server.serve_forever, args=[0.002], daemon=True).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        self.api, self.log = Client(self.server.url), self.lore_home / "cache" / "failures.log"
        self.personal = self.api.at("/api/personal")

    def tearDown(self):
        self.assertEqual(self.log.read_text() if self.log.exists() else "", "")

    def open_shop(self, *rules, files=FILES):
        """A client for a new project, with these records typed into its rules.json."""
        self.repo = self.make_repo("shop")
        self.write(self.repo, files)
        self.project, self.rules_file = open_project(self.repo), self.lore_home / "projects/shop/rules.json"
        self.rules_file.write_text(json.dumps({"rules": rules}))
        return self.api.at("/api/projects/shop")
