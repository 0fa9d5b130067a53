"""Every number that shapes a score."""

from __future__ import annotations

# How much a word counts in a rule's title, its text, and its triggers.
IN_TITLE, IN_TEXT, IN_TRIGGER = 2.0, 1.0, 0.2

# The parts of a score. Shared words give a cosine, which the others are measured against.
TRIGGERS = 0.15  # shared between a rule's triggers: one of two says more than one of twelve
TOPIC = 0.11
TEST_FILE = 0.08  # for a rule on tests: gained in a test file, and lost in any other
NEARNESS = 0.03
SCOPED = 0.08  # a rule written for these files goes before one written for all
BROAD = 0.05  # a rule on naming or style, which nearly any code can break
BROAD_TOPICS, TEST_TOPIC = ("naming", "style"), "tests"
TEST_FILE_TERMS = {"test", "spec", "conftest"}

# With no trigger in sight, words and topics must reach BAR divided by the number of triggers, within these limits.
# A few triggers say just when a rule applies; a long list only gives examples.
BAR, LOWEST_BAR, HIGHEST_BAR = 0.2, 0.015, 0.14
WORDS_NEEDED = 2  # unless a topic is shared

# A search finds a rule that has this share of the question's words, rare ones counting most, or is on its topic.
QUESTION_COVERED, QUESTION_TOPIC = 0.34, 0.03

# Among equal scores, a decision with one of these words goes first: repeating a known failure costs the most.
SETBACKS = ("revert", "rolled back", "rollback", "backed out", "incident", "outage", "postmortem", "post-mortem")

# Rarity is judged as if the project had this many more rules, since a handful says little about a word.
UNSEEN_RULES = 10
