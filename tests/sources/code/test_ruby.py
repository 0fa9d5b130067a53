from tests.sources.code.support import Discovery, copies


class Ruby(Discovery):
    def test_an_rspec_gem(self):
        files = copies("spec/a{}_spec.rb", "RSpec.describe A do\n  it 'adds' do\n    expect(a).to eq(1)\n  end\nend\n")
        files |= copies("lib/a{}.rb", "# frozen_string_literal: true\nmodule A; end\n")
        drafts = self.drafts(files | {"Gemfile": "", ".rspec": "", "a.gemspec": "s.required_ruby_version = '>= 2.6.0'"})
        self.found(drafts, "with RSpec")
        self.found(drafts, "`bundle exec rspec`")
        self.assertIn("filter_map", self.found(drafts, "Ruby 2.6").text)
        self.assertIn("lib/**/*.rb", self.found(drafts, "# frozen_string_literal: true").paths)

    def test_minitest_is_told_from_test_unit(self):
        for library, name in (("minitest/autorun", "Minitest"), ("test/unit", "test-unit")):
            text = f"require '{library}'\ndef test_adds\n  assert_equal 1, a\nend\n"
            self.found(self.drafts(copies("test/a{}_test.rb", text)), f"with {name} assertions")
