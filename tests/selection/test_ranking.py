import unittest

from lore.selection.ranking import Query, rank
from tests.selection.support import NOW, deliver, ids, index_of, rule

RULES = [
    rule("db", "Open database sessions through get_session, never directly.", triggers=["database"]),
    rule("cache", "Give every cache entry a ttl.", title="Cache entries expire", triggers=["cache", "redis"]),
    rule("errors", "Wrap errors with context.", title="Error handling", triggers=["error handling"]),
    rule("tests", "Tests use fixtures, not mocks.", title="Test data", triggers=["fixture"]),
    rule("money", "Store money as integer cents, not as a float.", triggers=["price", "amount"]),
]
UNRELATED = [
    "Banana smoothie recipe",
    "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor",
    "Give the button a blue border",
    "def area(radius):\n    return math.pi * radius**2",
    "path = os.path.join(folder, name)\nrows.insert(0, select(path))",
    "with open(name) as source:\n    print(source.read())",
    "Open the pod bay doors",
    "今天天气很好",
]


def order(rules, *query):
    return [ranked.rule.id for ranked in rank(index_of(*rules), Query(*query), NOW)]


class RankingTest(unittest.TestCase):
    def test_unrelated_input_gets_nothing_however_small_the_project(self):
        for rules in [RULES, *([alone] for alone in RULES)]:
            index = index_of(*rules)
            for text in UNRELATED:
                with self.subTest(rules=ids(rules), text=text):
                    self.assertEqual(deliver(index, task=text).rules, [])
                    self.assertEqual(deliver(index, ["src/shapes.py"], content=text).rules, [])

    def test_a_high_score_needs_no_trigger(self):
        self.assertEqual(ids(deliver(index_of(*RULES), task="Convert the money column to cents").rules)[0], "money")

    def test_syntax_calls_for_a_topic(self):
        self.assertEqual(order(RULES, ["a.js"], "", "try { go() } catch (e) { throw e }")[0], "errors")
        self.assertEqual(order(RULES, ["src/cart.spec.js"])[0], "tests")

    def test_reasons_name_what_matched(self):
        best = rank(index_of(*RULES), Query(["a.py"], "", "cache.set(key, ttl=5)"), NOW)[0]
        self.assertEqual(best.reasons, ["trigger 'cache' appears", "shares: cache, ttl", "topic: caching"])

    def test_ties_go_to_a_person_and_then_to_the_nearer_origin(self):
        self.assertEqual(order([rule("agent", auto=True), rule("person")], ["a.py"]), ["person", "agent"])
        near = [rule("far", origin_paths=["web/a.py"]), rule("near", origin_paths=["api/a.py"])]
        self.assertEqual(order(near, ["api/b.py"]), ["near", "far"])

    def test_position_does_not_matter(self):
        index, lines = index_of(*RULES), ["price = 1", "cache.clear()", "x = 2"]
        scores = [
            {ranked.rule.id: round(ranked.score, 9) for ranked in rank(index, Query(content="\n".join(text)), NOW)}
            for text in (lines, lines[::-1])
        ]
        self.assertEqual(*scores)

    def test_a_trigger_is_found_in_the_middle_of_a_huge_edit(self):
        noise = " ".join(f"value{number:020d}" for number in range(8000))
        self.assertEqual(ids(deliver(index_of(*RULES), ["a.py"], content=f"{noise} redis {noise}").rules), ["cache"])
