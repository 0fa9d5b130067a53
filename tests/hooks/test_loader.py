import importlib.util
import os
import py_compile

from lore.hooks.loader import Loader
from tests.support import Sandbox


class LoaderTest(Sandbox):
    def compiled(self, name, source):
        self.write(self.tmp, {name: source})
        return py_compile.compile(self.tmp / name, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)

    def load(self, name):
        if spec := Loader().find_spec(name, [str(self.tmp)]):
            module = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            return module
        return None

    def test_it_loads_compiled_modules_and_packages(self):
        self.compiled("one.py", "VALUE = 1")
        self.compiled("many/__init__.py", "VALUE = 2")
        one, many = self.load("lore.one"), self.load("lore.many")
        self.assertEqual((one.VALUE, one.__file__), (1, str(self.tmp / "one.py")))
        self.assertEqual((many.VALUE, many.__path__), (2, [str(self.tmp / "many")]))
        self.assertIsNone(self.load("other.one"))

    def test_what_is_stale_damaged_or_gone_is_left_to_python(self):
        source = self.tmp / "one.py"
        spoilers = {
            "edited": lambda _: source.write_text("VALUE = 22"),
            "touched": lambda _: os.utime(source, (1, 1)),
            "deleted": lambda _: source.unlink(),
            "cut short": lambda compiled: os.truncate(compiled, 30),
            "not compiled": os.remove,
        }
        for name, spoil in spoilers.items():
            with self.subTest(name):
                spoil(self.compiled("one.py", "VALUE = 1"))
                self.assertIsNone(self.load("lore.one"))
