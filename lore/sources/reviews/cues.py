"""How much a sentence sounds like a convention for future code. English only; each cue counts once."""

import re

VERBS = (
    "use|avoid|prefer|keep|put|add|move|name|rename|wrap|return|raise|throw|log|call|pass|check|validate|handle|write|"
    "make|mark|import|define|declare|document|extract|split|remove|drop|replace|include|ensure|follow|stick|reuse|test|"
    "catch|close|run|set|store|pin|sort|prefix|escape|inject|place|group|update|leave|create|assert|mock|guard|stop"
)
_START = r"(?:^|[,;:] |[-–—] )(?:(?:and|but|so|also|just|please|instead) )*"
_HABITUAL = "usually|generally|typically|normally|always|never|only|tend to|try to|try not to|prefer|avoid|like to"
REASON = (
    r"\b(?:because|since|otherwise|so that|so (?:we|it|they|you)|to (?:avoid|prevent|keep|ensure)|that way|this way)\b"
)
_PLURAL = r"[a-z-]{2,}(?<!alway)(?<!doe)[^\Wsui]s"
_CUES = {
    "names a norm": (
        3,
        r"\b(?:conventions?|conventional|style ?guides?|guidelines?|(?:best|good|bad|common|standard) practices?|"
        r"idiomatic|anti-?pattern|rule of thumb|as a (?:general )?rule|in general|going forward|from now on|new code|"
        r"(?:our|code|coding|house) (?:style|standards?|policy)|for future reference|preferred)\b",
    ),
    "states a habit": (
        4,
        rf"(?<!\bif )(?<!\bdo )(?<!\bcan )(?<!\bso )\bwe(?: should| do|'d)? (?:{_HABITUAL})\b(?! get| reach| hit)|"
        rf"(?:{_START}|\b(?:repo|project|codebase) )we (?:don't |do not |no longer )?(?:{VERBS}|allow|require|rely)\b|"
        r"\b(?:our|house|the) (?:\w+ )?(?:rule|policy|convention|standard) (?:here )?is\b|"
        r"(?:\bnot|n't) allowed\b|\b(?:is|are) (?:discouraged|banned|forbidden)\b",
    ),
    "appeals to the rest of the code": (
        2,
        r"\b(?:(?:in)?consisten(?:t|cy|tly)|code ?base|elsewhere|everywhere|throughout|the rest of|other places|"
        r"in this (?:repo|repository|project)|(?:same|existing|this) pattern|we (?:already )?have an? \S+ for)\b",
    ),
    "is absolute": (
        2,
        rf"{_START}(?:always|never|avoid|prefer|don't|do not|no) "
        r"(?!know|think|mind|worry|worries|forget|need|idea|problem)|"
        r"\b(?:should|must|try to|best to|better to|let's) (?:always|never|not|avoid|only)\b|\w (?:shouldn't|must)\b|"
        r"\b(?:is|are) (?:always|never) \w+(?:ed|en|pt) (?:in|as|with|through|via)\b",
    ),
    "directs": (
        2,
        rf"{_START}(?:(?:always|never|don't|do not) \w+|{VERBS})\b(?!(?: \w+)? (?:is|are|was|has|fails)\b| of\b)|"
        r"\b(?:should(?:n't)?|must|ought to|needs? (?:to|an?)|ha(?:ve|s) to|please|let'?s|"
        r"(?:belong|go|goe|live)s? (?:in|at|under)|better to|best to|prefer\w*|recommend\w*|suggest|consider|"
        r"make sure|remember to|no need (?:to|for)|why not|(?:can|could) (?:we|you)|"
        r"(?:be|is|it's) (?:\w+ )?(?:better|cleaner|clearer|simpler|safer|nicer))\b|"
        rf"\bi(?:'d| would) (?:\w+ly |just )?(?:rather|{VERBS})\b",
    ),
    "gives an alternative": (2, r"\b(?:instead|rather than|in favou?r of|prefer\w* .{1,60} (?:over|to))\b|, not\b"),
    "passes judgement": (
        2,
        rf"\bi (?:{_HABITUAL})\b(?! th)|\b(?:(?:i'm|i am|we're|we are) (?:\w+ )?against|not a (?:\w+ )?fan|"
        r"i (?:dislike|don't like)|don't think we (?:need|should|want)|(?:bad|good) idea|error[- ]prone|brittle|"
        r"fragile|code smell|(?:easi|simpl|hard)er to (?:read|review|maintain|follow|understand|test|debug))\b",
    ),
    "speaks of a whole class": (
        2,
        rf"^(?:(?:all|every|each|any) (?:\S+ ){{1,4}}|(?!th|it |i )(?:\S+ ){{0,2}}{_PLURAL} )"
        r"(?:should|must|needs?|ha(?:ve|s) to|go|goes|belongs?|lives?|(?:is|are) always)\b|"
        rf"\buse (?!th(?:is|at)).{{1,50}} (?:for|in) (?:all |new )?(?!th)(?:\S+ )?{_PLURAL}\b|"
        rf"{_START}use (?!th)(?:\S+ )?{_PLURAL}\b",
    ),
    "generalises": (
        1,
        r"\b(?:all|every|each|any|whenever|when (?:possible|\w+ing)|where(?:ver)? possible|unless|generally|usually|"
        r"typically)\b",
    ),
    "gives a reason": (1, REASON),
    "is about craft": (
        1,
        r"\b(?:nam(?:es?|ing)|\w+[_ -]?case|prefix|suffix|constants?|magic|hard-?cod\w+|imports?|tests?|mocks?|"
        r"assert\w*|errors?|exceptions?|panics?|log(?:s|ger|ging)?|comments?|doc(?:s|strings?|umentation)|types?|"
        r"helpers?|public|private|deprecated|readab\w+|secrets?|migrations?|dependenc\w+|translat\w+|alphabetic\w*)\b",
    ),
    "reports work": (
        -3,
        r"^(?:done|fixed|added|removed|updated|changed|moved|addressed|reverted|renamed)\b|"
        r"\b(?:will (?:do|fix|update)|i(?:'ve|'ll| have| will| had| was| did| can| could| just| also)|i \w+ed|"
        r"i (?:made|went|kept|left|put|thought))\b",
    ),
    "is unsure": (-2, r"\b(?:not sure|wonder\w*|i guess|curious|no strong|up to you|i don't (?:know|understand))\b"),
    "hedges": (-1, r"\b(?:maybe|perhaps|probably|possibly|might|assum\w+|guessing|we could|seems?|was|were)\b"),
    "rambles": (-1, r"^(?:\S+ ){35}"),
    "is about this change": (
        -2,
        r"\b(?:(?:this|another|separate|next|that) (?:pr|commit|patch|line|change|one|case)|follow[- ]?up|for now|"
        r"typo|rebase|revert|leftover|line \d+|before merging|yet|todo|lgtm)\b",
    ),
    "points at the diff": (
        -1,
        r"^(?!.*\b(?:always|never)\b)(?:(?:this|that|it|these|those|should|must)\b(?!'s (?:better|best))|"
        r".*\b(?:(?:here|above|below)\b|(?:this|these|it|that)(?:[.?!]*$| (?:to|be|in|into|as) )))",
    ),
    "asks": (-2, r"^(?!.*\b(?:(?:can|could) (?:we|you)|why not)\b).*\?$"),
}
_COMPILED = [(weight, re.compile(pattern)) for weight, pattern in _CUES.values()]
_FEWEST_WORDS = 2


def score(sentence: str) -> int:
    words = re.sub(r"`[^`]*`", "`x`", sentence).lower()
    if len(words.split()) < _FEWEST_WORDS:
        return 0
    return sum(weight for weight, cue in _COMPILED if cue.search(words))
