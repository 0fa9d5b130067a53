"""The shape of the package: imports point one way, and come from the standard library alone."""

import ast
import sys
import unittest

from tests.support import ROOT

EDGES = {"cli", "mcp", "hooks", "web", "installer"}
BELOW = {
    "rules": set(),
    "store": {"rules"},
    "selection": {"rules"},
    "sources": {"rules"},
    "project": {"rules", "store", "selection", "sources"},
}
ANYWHERE = {"errors", "invocation", "__version__"}
SOURCES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / "lore").rglob("*.py")}


def imported(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


IMPORTS = {path: list(imported(ast.walk(tree))) for path, tree in SOURCES.items()}


class LayoutTest(unittest.TestCase):
    def test_imports_point_one_way(self):
        for path, names in IMPORTS.items():
            layer = path.relative_to(ROOT / "lore").parts[0]
            if layer not in EDGES and not layer.endswith(".py"):
                used = {name[1] for name in names if name[0] == "lore"}
                self.assertEqual(used - {layer} - BELOW[layer] - ANYWHERE, set(), path)

    def test_no_package_imports_eagerly(self):
        for path, tree in SOURCES.items():
            if path.name == "__init__.py":
                self.assertEqual(list(imported(tree.body)), [], path)

    def test_only_the_standard_library_is_used(self):
        for path, names in IMPORTS.items():
            self.assertEqual({name[0] for name in names} - sys.stdlib_module_names - {"lore"}, set(), path)
