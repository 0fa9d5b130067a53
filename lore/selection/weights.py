"""Every number that shapes a score."""

from __future__ import annotations

# How much a word counts in each part of a rule.
TITLE, TEXT, TRIGGER = 3.0, 1.0, 0.5

# The parts of a score. Shared words give a cosine, which the others are measured against.
TOPIC = 0.08
NEARNESS = 0.05
PRIORS = {"naming": 0.02, "style": 0.02}

# With no trigger in sight, words and topics together must reach this.
ELIGIBLE = 0.05

# Rarity is judged as if the project had this many more rules, since a handful says little about a word.
UNSEEN_RULES = 10

STOP_WORDS = (
    "a about after all also always an and any are as at be because been before both but by can could do does each "
    "for from had has have how i if in instead into is it its just like may more must never no not of on once one "
    "only or other our over prefer rather should so such than that the their them then there these they this those "
    "through to up us use was we were what when where whether which while who why will with within without would "
    "you your ensure avoid make"
)
