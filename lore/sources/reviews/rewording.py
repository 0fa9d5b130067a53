"""Turns a reviewer's sentence into a rule's, where that cannot change its meaning."""

import re

from lore.sources.reviews.cues import VERBS

_OPENER = re.compile(
    r"^(?:(?:\(?(?:nit(?:pick)?|minor|(?:small|style|optional) nit|style|optional|"
    r"suggestion|note|question|non-blocking)\)?"
    r"(?: \([\w -]+\))? ?[:,–—-]|\[\w+\](?<!link\])(?<!code\])|"
    r"(?:thanks|thank you|yes|yeah|yep|no|ok|okay|hm+|ah|oh|sorry|agreed|good (?:catch|point)|lgtm|"
    r"looks good|nice work|again|"
    r"same here|one (?:more )?thing|actually|however|well)[,:!]|"
    r"(?:also|btw|fyi|fwiw|personally|imo|imho|but|and|please|pls),?|"
    r"so,?(?= we should)|i (?:think|believe|feel like)(?: that)?|in my opinion,?|not a blocker,? but) +)+",
    re.I,
)
_CLOSER = re.compile(r"(?:,? please|, (?:thanks|thank you)|,? imo)(?=[.!?]*$)", re.I)
_REQUEST = re.compile(
    r"^(?:(?:can|could|would) (?:we|you)|let'?s|i(?:'d| would)(?: rather| prefer to)?|why not|"
    r"(?:we|you) should(?=[^?]*$)|(?:make sure|remember) to|(?:it's|it is|it'd be|(?:it )?would be) (?:better|best) to)"
    rf"(?: please| also| just| try to)* (?P<refusal>not )?(?=(?:always|never|{VERBS}) (?!to\b))",
    re.I,
)
_TRIMMED = r"(?:,? (?:like (?:this|so)|e\.g\.|for example))?:(?: \[code\])?$|(?<=[\w`]) here(?=[.!]?$)"


def without_opener(sentence: str) -> str:
    return _OPENER.sub("", sentence)


def as_rule(sentence: str) -> str:
    text = re.sub(_TRIMMED, "", _as_order(_CLOSER.sub("", without_opener(sentence))))
    if re.match(r"[a-z']+[ ,]", text):
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "!", "?")) else text + "."


def _as_order(text: str) -> str:
    if request := _REQUEST.match(text):
        return ("Don't " if request["refusal"] else "") + text[request.end() :].rstrip("?")
    return re.sub(r"(?i)^shouldn't (?:this|it|we) (use .*)\?$", r"\1", text)
