"""The signs that a sentence does or does not state a convention for future code. English only.

What each is worth is fitted, and stands in `weights.py`.
"""

import re

VERBS = (
    "use|avoid|prefer|keep|put|add|move|name|rename|wrap|return|raise|throw|log|call|pass|check|validate|handle|write|"
    "make|mark|import|define|declare|document|extract|split|remove|drop|replace|include|ensure|follow|stick|reuse|test|"
    "catch|close|run|set|store|pin|sort|prefix|escape|inject|place|group|update|leave|create|assert|mock|guard|stop|"
    "quote|capitali[sz]e|indent|take|give|initiali[sz]e|propagate|inline|omit|switch|convert|favou?r|delete"
)
_START = r"(?:^|[,;:] |[-–—] )(?:(?:and|but|so|also|just|please|pls|instead) )*"
_HABITUAL = "usually|generally|typically|normally|always|never|tend to|try to|try not to|prefer|avoid|like to"
_PLURAL = r"\b(?!(?:always|does|perhaps|its|has|was|yes|seems|looks|means|needs|thanks)\b)[a-z-]{2,}[^\Wsui]s\b"
_DEICTIC = r"(?:th(?:is|at|ese|ose|ey|ere|e)|it|i|we|you|here|what|why|how|which)\b"
_OBLIGED = r"(?:should(?:n't)?|must|needs?|ha(?:ve|s) to|can't|cannot|go|goes|belongs?|lives?|(?:is|are) supposed)\b"
_ASKING = r"(?:(?:can|could|would) (?:we|you)|why not|how about|what about)"
_PATTERNS = {
    "names a norm": (
        r"\b(?:convention\w*|style|guidelines?|practices?|idiom\w*|anti-?pattern|rule of thumb|as a rule|policy|"
        r"(?:the|our|general) rule|standards?|preferred|recommended|discouraged|banned|forbidden|deprecated|"
        r"(?:not|n't) allowed|legacy|moving away)\b"
    ),
    "looks beyond this change": (
        r"\b(?:in general|generally|usually|typically|normally|going forward|from now on|next time|for future|"
        r"new (?:code|tests|features|files)|whenever|(?:when|where|wherever|if|as) possible|kinds? of thing|"
        r"when(?: you| we)? (?:add|writ|creat|us|defin|introduc)\w*)\b"
    ),
    "states a habit": (
        rf"(?<!\bif )(?<!\bdo )(?<!\bcan )\b(?:we|i)(?: should| do|'d)? (?:{_HABITUAL})\b(?! get| reach| hit| th)|"
        rf"(?:{_START}|\b(?:repo|project|codebase) )we (?:don't |do not |no longer |only )?"
        rf"(?:{VERBS}|allow|require|rely|support)\b(?! (?:it|this)\b)"
    ),
    "appeals to the rest of the code": (
        r"\b(?:(?:in)?consisten(?:t|cy|tly)|code ?base|elsewhere|everywhere|throughout|the rest of|existing|"
        rf"other (?:\S+ )?{_PLURAL}|(?:this|our) (?:repo|repository|project)|pattern|like (?:we|the other))\b"
    ),
    "offers what exists": (
        r"\b(?:we(?: already)? have|there(?:'s| is)(?: already)?) (?:an? )?(?:\S+ ){0,2}"
        r"(?:helpers?|utilit\w+|utils?|macro|wrapper|hook|for|that does)\b|\bbuilt-?in\b"
    ),
    "forbids": (
        rf"{_START}(?:never|avoid|don't|do not|no need|try not|no(?= \w+ {_PLURAL}| {_PLURAL})) "
        r"(?!think|mind|see|have|we\b)|"
        r"\b(?:should|must|try to|best to|better to|let's|rather|please|would|'d) (?:never|not|avoid)\b|"
        r"\w (?:shouldn't|mustn't)\b|\b(?:can|could) (?:we|you) (?:please )?(?:not|avoid)\b|"
        r"\bdon't think we (?:need to|should|want)"
    ),
    "is absolute": (
        rf"{_START}(?:always|never|prefer|only (?:{VERBS}))\b|\b(?:should|must|to) (?:always|never|only)\b|"
        r"\bmust\b(?! have)|\b(?:is|are) (?:always|never|only) (?:\w+ed|kept|the)\b"
    ),
    "commands": (
        rf"(?:{_START}|\b(?:please|let'?s) )(?:(?:always|never|don't|do not|try to) \w+|{VERBS})\b"
        r"(?!(?: \w+)? (?:is|are|was|has|fails)\b| of\b)"
    ),
    "obliges": r"\w (?:should(?:n't)?|must|ought to|needs? (?:to|an?)|ha(?:ve|s) to|supposed to|make sure)\b",
    "suggests": (
        rf"\b(?:please|pls|let'?s|better|best to|prefer\w*|recommend\w*|suggest|consider|remember to|{_ASKING}|"
        rf"you (?:can|could|should)|i(?:'d| would) (?:\w+ly |just )?(?:rather|{VERBS}))\b"
    ),
    "says what to use": (
        rf"(?:{_START}|\b(?:please|let'?s|should|can|could|we|you|to|i'd|would|not|always|consider|just) )"
        r"(?:use|using|prefer|reuse|stick (?:to|with))\b(?! (?:it|this|that|case)\b)|\bshould be used\b"
    ),
    "gives an alternative": r"\b(?:instead|rather than|in favou?r of|prefer\w* .{1,60} over)\b|, not\b",
    "judges quality": (
        r"\b(?:(?:'m|am|'re|are) (?:\w+ )?against|not a (?:\w+ )?fan|i (?:dislike|don't (?:like|love))|bad idea|"
        r"error[- ]prone|brittle|fragile|flaky|smell|ugly|silly|unsafe|safer|clearer|cleaner|nicer|simpler|"
        r"(?:un)?readab\w+|maintainab\w+|confus(?:ion|ing)|outdated|"
        r"(?:easi|hard)(?:er)? to (?:read|review|maintain|follow|understand|test|debug))\b"
    ),
    "has a class as its subject": (
        rf"(?:^|[,;:] |\b(?:but|so|think) )(?:(?:all|every|each|any\w*|new) (?:\S+ ){{0,4}}|"
        rf"(?!{_DEICTIC})(?:(?!{_DEICTIC})\S+ ){{0,2}}{_PLURAL} (?:(?:in|of|for) \S+ )?){_OBLIGED}|"
        r"^(?!\w*thing|missing)[a-z]+ing (?:\S+ ){1,9}(?:is|isn't|can|makes|means|causes|breaks)\b"
    ),
    "has a class as its object": (
        rf"\b(?:{VERBS}|using|for|in|of) (?:all |new )?(?:(?!{_DEICTIC})[a-z-]+ ){{0,2}}{_PLURAL}"
    ),
    "is about form": (
        r"\b(?:naming|(?:snake|camel|pascal|kebab|upper|lower|sentence|title)[_ -]?case|prefix|suffix|const(?:ant)?s?|"
        r"magic|hard-?cod\w+|imports?|alphabetic\w*|indent\w*|nest\w+|early|braces|brackets|capitali[sz]\w+|"
        r"abbreviat\w+|(?:blank|new|empty) ?lines?|(?:white)?spaces?|tabs|formatting|globals?|wildcard|lint\w*)\b"
    ),
    "is about craft": (
        r"\b(?:tests|mock\w*|assert\w*|errors|exceptions?|panics?|log(?:s|ger|ging)|comments|docstrings?|helpers?|"
        r"public|private|secrets?|migrations?|dependenc\w+|translat\w+|breaking|variables|functions|methods)\b"
    ),
    "reports work": (
        r"^(?:done|fixed|added|removed|updated|changed|moved|addressed|reverted|renamed|resolved)\b|"
        r"\b(?:will (?:do|fix|update)|let me|i(?:'ve|'ll| have| will| had| was| did| can| could| just| also)|"
        r"i (?:\w+ed|made|went|kept|left|put|thought))\b"
    ),
    "answers": (
        r"^(?:ah|oh|ok|okay|done|yeah|yes|yep|sure|agreed?|true|thanks?|sorry|because)\b|"
        r"\b(?:good (?:catch|point|idea|question)|makes sense|sounds good|you're right|i see|i agree|happy to)\b"
    ),
    "is unsure": r"\b(?:not sure|wonder\w*|i guess|curious|up to you|wdyt|thoughts)\b",
    "hedges": r"\b(?:maybe|perhaps|probably|possibly|might|we could|seems?|looks like)\b",
    "narrates": r"\b(?:was|were|did|didn't|currently|previously|now|will|won't|still)\b",
    "is about this change": (
        r"\b(?:(?:this|another|separate|next|that) (?:pr|commit|patch|change|one|case)|follow[- ]?up|for now|"
        r"typo|rebase|revert|leftover|line \d+|before merging|yet|todo|lgtm)\b"
    ),
    "asks for one edit": (
        r"\b(?:add (?:an?|another|some)|rename|update|mention|"
        r"(?:remove|delete|move|change) (?:th\w+|it)|be (?:removed|called|moved))\b"
    ),
    "asks": rf"^(?!.*\b{_ASKING}\b).*\?$",
}
# A passage with none of these only describes or discusses.
DIRECTIVE = frozenset(
    {
        "states a habit",
        "offers what exists",
        "forbids",
        "is absolute",
        "commands",
        "obliges",
        "suggests",
        "says what to use",
    }
)
_CUES = {name: re.compile(pattern) for name, pattern in _PATTERNS.items()}
_FEWEST_WORDS = 2
# These look like orders or appeals, and are only conversation.
_SET_PHRASES = re.compile(
    r"\b(?:never ?mind|don't (?:worry|forget|know|understand)|no (?:worries|idea|problem)|keep in mind|take a look|"
    r"not a must|(?:ditto|same|here and) (?:elsewhere|everywhere))\b"
)


def cues_in(sentence: str) -> set[str]:
    words = _SET_PHRASES.sub("-", re.sub(r"`[^`]*`", "`x`", sentence).lower())
    if len(words.split()) < _FEWEST_WORDS:
        return set()
    return {name for name, cue in _CUES.items() if cue.search(words)}
