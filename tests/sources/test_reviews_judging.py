"""Which comments become drafts, and in what words."""

import random
import unittest

from lore.sources.reviews.fetching import Comment
from lore.sources.reviews.mining import select
from lore.sources.reviews.points import points_in
from lore.sources.reviews.scope import glob_for

WORDED = {
    "nit: please use `pathlib` instead of `os.path`": "Use `pathlib` instead of `os.path`.",
    "Could you use `Decimal` rather than floats for prices?": "Use `Decimal` rather than floats for prices.",
    "I think we should avoid globals in handlers": "Avoid globals in handlers.",
    "Can we not use wildcard imports?": "Don't use wildcard imports.",
    "Optional nit: it would be better to use constants for limits": "Use constants for limits.",
    "Should we use constants for limits everywhere?": "Should we use constants for limits everywhere?",
    "> Always use tabs\n\n@someone Thanks! We never use tabs.": "We never use tabs.",
    "Avoid bare excepts.\r\n```suggestion\r\nexcept OSError:\r\n```": "Avoid bare excepts.",
    "Never log tokens, see https://example.com/a. LGTM otherwise": "Never log tokens.",
    "Follow our [style guide](https://example.com) for names.": "Follow our style guide for names.",
    "Always use @Override on inherited methods.": "Always use @Override on inherited methods.",
    "Never use `eval`. The only exception is the REPL.": "Never use `eval`. The only exception is the REPL.",
    "Never commit:\n- build output\n- keys": "Never commit: build output; keys.",
    "Avoid sleeps, e.g. `a. b`,\nin tests.<!-- Never test -->": "Avoid sleeps, e.g. `a. b`, in tests.",
    "Always import it with:\n```py\nimport numpy as np\n```": "Always import it with: `import numpy as np`.",
    "`requests` has no default timeout. Always set it.": "`requests` has no default timeout. Always set it.",
}
NOT_CONVENTIONS = (
    "Done, I've used the helper instead.",
    "Why do we need this?",
    "This should be 3.",
    "Please rebase.",
    "I also like to use:\n```\na = 1\nb = 2\n```",
    "Don't worry about it",
    "Never mind, I misread.",
    "Let's do that in a follow-up.",
    "> Always use tabs\n\nFixed",
    "```suggestion\n# Never use floats\n```",
    "Always do what https://example.com/rules says.",
    "Never " + "repeat yourself " * 40,
)


def drafts(*bodies, wide=False):
    comments = [Comment(body, key=str(pr), pr=pr) for pr, body in enumerate(bodies, start=1)]
    return [group.points[0].text for group in select((each for one in comments for each in points_in(one)), wide)]


class JudgingTest(unittest.TestCase):
    def test_a_convention_is_worded_to_stand_alone(self):
        for body, text in WORDED.items():
            with self.subTest(body=body):
                self.assertEqual(drafts(body), [text])

    def test_other_comments_are_left(self):
        for body in NOT_CONVENTIONS:
            with self.subTest(body=body):
                self.assertEqual(drafts(body), [])

    def test_a_reply_needs_stronger_wording(self):
        first, reply = (points_in(Comment("Avoid wildcard imports.", is_reply=flag))[0] for flag in (False, True))
        self.assertGreater(first.score, reply.score)

    def test_a_weak_point_counts_once_it_is_repeated(self):
        remark = "Please add a changelog entry."
        self.assertEqual((drafts(remark), len(drafts(remark, wide=True))), ([], 1))
        self.assertEqual(drafts(remark, "Needs to have a changelog entry"), ["Add a changelog entry."])

    def test_different_points_are_not_merged(self):
        for pair in [
            ("Always use tabs, not spaces.", "Always use spaces, not tabs."),
            ("Never call `eval` in request handlers.", "Never call `sleep` in request handlers."),
            ("Always mock the database in tests.", "Never mock the database in tests."),
        ]:
            with self.subTest(pair=pair):
                self.assertCountEqual(drafts(*pair), pair)

    def test_any_mix_of_markup_gives_a_short_text_with_no_link(self):
        chance = random.Random(4)
        pieces = [*WORDED, *NOT_CONVENTIONS, "`", "```", "`9`", "\n", "- ", "[", ":", "`https://example.com`"]
        for _ in range(150):
            for point in points_in(Comment(" ".join(chance.choices(pieces, k=5)))):
                self.assertLessEqual(max(len(point.text), len(point.excerpt)), 500)
                self.assertNotIn("://", point.text + point.excerpt)

    def test_scope_is_the_language_or_the_kind_of_folder(self):
        for path, text, glob in [
            ("web/a.tsx", "Avoid any.", "**/*.{ts,tsx}"),
            ("tests/a.go", "Wrap errors.", "**/*.go"),
            ("api/tests/a.go", "Never sleep in tests.", "**/tests/**"),
            ("ops/Dockerfile", "Pin images.", "**/Dockerfile"),
        ]:
            self.assertEqual(glob_for(path, text), glob)
