"""Who may ask, what may be sent, and which files are served."""

import json
import mimetypes
import os
import unittest
from unittest import mock

from lore.store.locks import BusyError
from lore.web import assets, routing
from lore.web.handler import MAX_BODY, Handler
from tests.support import ROOT
from tests.web.support import Served

ADD = "POST /api/personal/rules HTTP/1.1"


class AccessTest(Served):
    def test_it_listens_on_loopback_only(self):
        self.assertEqual(self.server.socket.getsockname()[0], "127.0.0.1")

    def test_no_route_answers_without_the_token(self):
        routes = [(route.method, route.path) for route in routing.EVERYWHERE]
        routes += [(route.method, f"/personal{route.path}") for route in routing.IN_ONE_PLACE]
        for method, path in [*routes, ("GET", "/nothing"), ("GET", "")]:
            self.assertEqual(self.api.request(method, f"/api{path}", Authorization="").status, 401, path)

    def test_only_the_whole_token_counts(self):
        token = self.api.token
        for header in (f"Bearer {token[:-1]}", f"Bearer {token}x", "Bearer ", "Bearer é", token, f"Basic {token}"):
            self.assertEqual(self.api.request("GET", "/api/about", Authorization=header).status, 401, header)
        for given, status in ((token, 200), ("%ff", 401), ("", 401)):
            self.assertEqual(self.api.request("GET", f"/api/about?token={given}", Authorization="").status, status)

    def test_the_token_is_compared_in_constant_time(self):
        with mock.patch("hmac.compare_digest", return_value=False):
            self.api.get("/about", expect=401)

    def test_a_foreign_host_or_origin_is_refused(self):
        port = self.api.port
        foreign = [{"Host": host} for host in ("example.com", f"example.com:{port}", "127.0.0.1", "127.0.0.1:1", "")]
        foreign += [{"Origin": name} for name in ("null", "http://example.com", f"https://127.0.0.1:{port}")]
        for headers in [*foreign, {"Origin": f"http://127.0.0.1:{port}.example.com"}]:
            for method, path in (("GET", "/"), ("GET", "/api/about"), ("OPTIONS", "/api/settings")):
                reply = self.api.request(method, path, **headers)
                self.assertEqual((reply.status, reply.getheader("Access-Control-Allow-Origin")), (403, None), headers)
        self.assertEqual(self.api.raw(b"GET / HTTP/1.0\r\n\r\n")[0], 403)
        self.assertEqual(self.api.raw(self.api.head_of("GET / HTTP/1.1", "Host: example.com"))[0], 403)
        own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
        self.assertEqual(self.api.request("GET", "/api/about", **own).status, 200)

    def test_every_reply_has_the_protective_headers(self):
        for path in ("/", "/docs/", "/docs", "/nothing", "/api/about", "/api/nothing"):
            reply = self.api.request("GET", path)
            policy = reply.getheader("Content-Security-Policy")
            wanted = {"default-src 'self'", "img-src 'self' data:", "frame-ancestors 'none'"}
            self.assertLessEqual(wanted, set(policy.split("; ")))
            self.assertNotIn("unsafe", policy)
            self.assertEqual(reply.getheader("X-Content-Type-Options"), "nosniff")
            self.assertEqual(reply.getheader("Referrer-Policy"), "no-referrer")
            if path.startswith("/api"):
                self.assertEqual(reply.getheader("Cache-Control"), "no-store")

    def test_the_wrong_method_is_told_the_right_ones(self):
        cases = (("DELETE", "/api/settings", "GET, PATCH"), ("GET", "/api/personal/undo", "POST"), ("BREW", "/", "GET"))
        for method, path, allowed in cases:
            reply = self.api.request(method, path)
            self.assertEqual((reply.status, reply.getheader("Allow")), (405, allowed))


class InputTest(Served):
    def test_an_oversized_body_is_refused_before_it_is_sent(self):
        for length in (MAX_BODY + 1, "9" * 5000):
            self.assertEqual(self.api.raw(self.api.head_of(ADD, f"Content-Length: {length}"))[0], 413)

    def test_a_client_that_sends_it_anyway_still_gets_the_answer(self):
        self.personal.post("/rules", expect=413, text="x" * 4 * MAX_BODY)

    def test_a_stalled_connection_blocks_nobody(self):
        for data in (b"", b"GET /api/ab", self.api.head_of(ADD, "Content-Length: 9") + b"{"):
            self.addCleanup(self.api.connect(data).close)
        self.assertEqual(len(self.personal.post("/rules", text="Use tabs.")["rules"]), 1)

    def test_a_stalled_body_times_out(self):
        with mock.patch.object(Handler, "timeout", 0.1):
            self.assertEqual(self.api.raw(self.api.head_of(ADD, "Content-Length: 9") + b"{")[0], 408)

    def test_garbled_requests(self):
        head = self.api.head_of
        for data, status in [
            (b"\x16\x03\x01 hello\r\n\r\n", 400),
            (b"GET / HTTP/9.9\r\n\r\n", 505),
            (b"GET /" + b"a" * 70_000 + b" HTTP/1.1\r\n\r\n", 414),
            (head("GET / HTTP/1.1", *["A: b"] * 200), 431),
            (head("GET http://[ HTTP/1.1"), 404),
            (head(ADD, "Transfer-Encoding: chunked"), 411),
            *((head(ADD, f"Content-Length: {length}"), 400) for length in ("-1", "x", "", "²", "9")),
            (head(ADD, "Content-Length: 2", "Content-Length: 3") + b"{} ", 400),
        ]:
            answer, body = self.api.raw(data, hang_up=True)
            self.assertEqual((answer, list(body)), (status, ["error"]), data[:200])

    def test_bodies_that_are_no_json_object(self):
        for body in (b"{", b"[]", b"1", b"\xff", b"[" * 100_000, b'{"text": NaN}', rb'{"text": "\ud800"}', b"9" * 9999):
            reply = self.api.request("POST", "/api/personal/rules", body)
            self.assertEqual(reply.status, 400, body[:40])
            self.assertIn("JSON", json.loads(reply.body)["error"])

    def test_failures_below_get_their_status(self):
        for error, status in ((BusyError("Wait."), 503), (OSError(28, "No space"), 500), (KeyError("x"), 500)):
            with mock.patch("lore.project.review.add", side_effect=error):
                self.assertNotIn("Traceback", self.personal.post("/rules", expect=status, text="x")["error"])
        self.assertIn("serve: KeyError", self.log.read_text())
        self.log.unlink()


class FilesTest(Served):
    def use_a_scratch_folder(self):
        files = {f"static/{name}": name for name in ("a.js", "b/c.css", "d.svg", ".hidden.js", "e.py")}
        self.write(self.tmp, files | {"secret.txt": "secret", "static-2/secret.txt": "secret"})
        for name in ("STATIC", "DOCS"):
            patch = mock.patch.object(assets, name, self.tmp / "static")
            patch.start()
            self.addCleanup(patch.stop)

    def test_the_page_and_the_manual_need_no_token(self):
        page, docs = ROOT / "lore/web/static/index.html", ROOT / "docs"
        files = {"/": page, f"/?token={self.api.token}": page, "/docs/": docs / "index.html"}
        for path, file in (files | {"/docs/api.md": docs / "api.md"}).items():
            reply = self.api.request("GET", path, Authorization="")
            self.assertEqual((reply.status, reply.body), (200, file.read_bytes()), path)
        self.assertEqual(self.api.request("GET", "/docs").getheader("Location"), "/docs/")
        self.assertEqual(self.api.raw(self.api.head_of("GET /docs/none.md HTTP/1.1"))[0], 404)

    def test_types_do_not_come_from_the_system(self):
        self.use_a_scratch_folder()
        with mock.patch.dict(mimetypes.types_map, dict.fromkeys((".js", ".css", ".svg"), "text/plain")):
            for path, kind in (("/a.js", "text/javascript"), ("/b/c.css", "text/css"), ("/d.svg", "image/svg+xml")):
                self.assertEqual(self.api.request("GET", path).getheader("Content-Type"), f"{kind}; charset=utf-8")

    def test_nothing_outside_the_folder_is_served(self):
        self.use_a_scratch_folder()
        ups = ("../", "%2e%2e/", "..%2f", "%252e%252e/", "..\\", "..%5c", "b/../../", "../static-2/", "%c0%ae%c0%ae/")
        names = [f"{up}secret.txt" for up in ups] + [(self.tmp / "secret.txt").as_posix().replace(" ", "%20")]
        names += [
            "a.js%00",
            "a.js%00.css",
            "a.js::$DATA",
            "C:/a.js",
            ".hidden.js",
            "e.py",
            "b",
            "b/",
            "a/" * 3000 + "a",
        ]
        for path in (prefix + name for prefix in ("/", "/docs/") for name in names):
            self.assertEqual(self.api.request("GET", path).status, 404, path)

    @unittest.skipIf(os.name == "nt", "links need a privilege")
    def test_links_do_not_lead_out(self):
        self.use_a_scratch_folder()
        for name, target in (("file.txt", "secret.txt"), ("folder", "static-2"), ("loop.js", "static/loop.js")):
            (self.tmp / "static" / name).symlink_to(self.tmp / target)
        for path in ("/file.txt", "/folder/secret.txt", "/loop.js"):
            self.assertEqual(self.api.request("GET", path).status, 404, path)
