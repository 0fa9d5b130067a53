from tests.sources.code.support import Discovery, copies

SOURCES = copies("src/A/A{}.cs", "namespace A;\nclass A {}\n")


class CSharp(Discovery):
    def test_namespaces_in_both_directions(self):
        self.found(self.drafts(SOURCES), "Use file-scoped")
        self.found(self.drafts(copies("src/A{}.cs", "namespace A\n{\n}\n")), "Use namespace blocks")

    def test_framework_and_assertions(self):
        drafts = self.drafts(copies("tests/A{}Tests.cs", "[Fact]\npublic void Adds() { sum.Should().Be(2); }\n"))
        self.found(drafts, "with xUnit")
        self.found(drafts, "Assert fluently")

    def test_a_setting_counts_only_if_every_project_has_it(self):
        enabled = "<Nullable>enable</Nullable>"
        files = SOURCES | {"src/A/A.csproj": enabled, "src/B/B.csproj": "<Project/>"}
        self.absent(self.drafts(files), "Nullable reference")
        self.found(self.drafts(files | {"Directory.Build.props": enabled}), "Nullable reference")

    def test_old_targets(self):
        project = "<TargetFrameworks>net8.0;netstandard2.0</TargetFrameworks>"
        self.found(self.drafts(SOURCES | {"src/A/A.csproj": project}), "exist on netstandard2.0,")

    def test_shouldly_is_named_only_if_it_is_a_dependency(self):
        files = copies("tests/A{}Tests.cs", "[Fact]\npublic void Adds() { sum.ShouldBe(2); }\n")
        self.absent(self.drafts(files), "Shouldly")
        self.found(self.drafts(files | {"tests/A.csproj": '<PackageReference Include="Shouldly"/>'}), "with Shouldly")
