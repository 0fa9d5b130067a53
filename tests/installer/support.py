"""Runs the installer in this process, in a scratch home."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

from lore.cli import install
from lore.installer.jsonc import parse
from tests.support import Sandbox


def only(*names):
    return [word for name in names for word in ("--client", name)]


class Installer(Sandbox):
    def install(self, *arguments, expect=0):
        """In this process, and without the final start of the server, which WholeCommand covers."""
        output = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
        with redirect_stdout(output), redirect_stderr(output), mock.patch.object(install, "_check_server"):
            status = install.main(list(arguments))
        text = output.buffer.getvalue().decode()
        self.assertEqual(status, expect, text)
        return text

    def read(self, name):
        return parse((self.home / name).read_text(encoding="utf-8")).value

    def snapshot(self, with_lore=False):
        paths = (path for path in self.home.rglob("*") if with_lore or ".lore" not in path.parts)
        return {path: path.read_bytes() if path.is_file() else None for path in paths}

    def change(self, name, edit):
        value = json.loads((self.home / name).read_bytes())
        edit(value)
        self.write(self.home, {name: json.dumps(value)})
