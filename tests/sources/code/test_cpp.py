from tests.sources.code.support import Discovery, copies

HEADER = "#pragma once\nnamespace shop {\nclass A {\n  void addItem();\n private:\n  int m_count;\n};\n}\n"
LIBRARY = copies("src/a{}.h", HEADER) | copies("src/a{}.cc", "namespace shop {\n}\n")


class CppTest(Discovery):
    def test_headers_count_once_and_as_cpp(self):
        drafts = self.drafts(LIBRARY | {"src/getopt.c": "int a;\n"})
        for words in ("with `#pragma once`", "namespace shop", "`m_`", "in camelCase", "`*.cc`"):
            self.found(drafts, words)

    def test_frameworks(self):
        for name, text in (
            ("GoogleTest", "TEST(A, B) {\n  EXPECT_EQ(1, 1);\n}\n"),
            ("Catch2", 'TEST_CASE("a", "[b]") {}\n'),
            ("doctest", '#include <doctest/doctest.h>\nTEST_CASE("a") {}\n'),
        ):
            self.found(self.drafts(copies("tests/a{}.cpp", text)), f"Write tests with {name}")

    def test_a_readme_that_promises_an_older_standard_stops_the_claim(self):
        files = LIBRARY | {"meson.build": "project('a', default_options: ['cpp_std=c++17'])\n"}
        self.found(self.drafts(files), "Keep to C++17")
        self.absent(self.drafts(files | {"README.md": "Needs only C++11.\n"}), "Keep to")

    def test_a_bundled_library_is_not_the_projects_style(self):
        self.absent(self.drafts(copies("src/bundled/a{}.hpp", HEADER)), "pragma")
