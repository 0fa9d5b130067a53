"""A real Chromium for tests, driven by Playwright. A test fails on any error in the page, or a request that leaves."""

import os
import shutil
import tempfile
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support import Sandbox

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
LOOPBACK = {"127.0.0.1", "localhost"}
PATIENCE_MS = 20_000


class Chromium(Sandbox):
    """Gives each test `self.page`, in a browser context of its own."""

    @classmethod
    def setUpClass(cls):
        program = next(filter(None, map(shutil.which, NAMES)), None)
        if program is None:
            raise RuntimeError("No chromium on PATH. On Debian: apt-get install chromium")
        home = tempfile.TemporaryDirectory(prefix="lore-chromium-", ignore_cleanup_errors=True)
        cls.addClassCleanup(home.cleanup)
        playwright = sync_playwright().start()
        cls.addClassCleanup(playwright.stop)
        env = {"HOME": home.name, "PATH": os.defpath, "LANG": "C.UTF-8"}
        cls.browser = playwright.chromium.launch(executable_path=program, args=FLAGS, env=env)
        cls.addClassCleanup(cls.browser.close)
        expect.set_options(timeout=PATIENCE_MS)

    def setUp(self):
        super().setUp()
        self.problems, self.tolerated = [], []
        context = self.browser.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
        self.addCleanup(context.close)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._note_console)
        context.on("weberror", lambda event: self.problems.append(f"page error: {event.error}"))
        context.on("request", self._note_request)
        self.page = context.new_page()

    def tearDown(self):
        """Runs before the cleanups, so that a server which stops in one causes no error here."""
        self.page.evaluate("0")  # a round trip, which delivers the events still on their way
        self.page.close()
        self.assertEqual([problem for problem in self.problems if not self._is_tolerated(problem)], [])

    def tolerate(self, text):
        """Chromium logs every failed request. Name those that a test causes on purpose, such as "status of 409"."""
        self.tolerated.append(text)

    def _is_tolerated(self, problem):
        return any(text in problem for text in self.tolerated)

    def _note_console(self, message):
        if message.type == "error":
            self.problems.append(f"console: {message.text} ({message.location['url']})")

    def _note_request(self, request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob", "about") and address.hostname not in LOOPBACK:
            self.problems.append(f"request that leaves this machine: {request.url}")
