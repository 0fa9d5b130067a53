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
_CUES = {
    "names a norm": (
        3,
        r"\b(?:conventions?|conventional|style ?guides?|guidelines?|(?:best|good|bad|common|standard) practices?|"
        r"idiomatic|anti-?pattern|rule of thumb|as a (?:general )?rule|(?:our|general|house|the) (?:rule|policy) is|"
        r"(?:our|code|coding|house) (?:style|standards?|policy)|in general|going forward|from now on|new code|"
        r"for future reference|discouraged|not allowed|banned|forbidden|preferred)\b",
    ),
    "states a habit": (
        3,
        rf"(?<!\bif )(?<!\bdo )(?<!\bcan )\bwe(?: should| do|'d)? (?:{_HABITUAL})\b|"
        rf"{_START}we (?:(?:don't|do not|no longer) (?:{VERBS}|allow|want|commit|expose|rely)|use|keep|put|name|require)\b",
    ),
    "appeals to the rest of the code": (
        2,
        r"\b(?:(?:in)?consisten(?:t|cy|tly)|code ?base|elsewhere|everywhere|throughout|the rest of|other places|"
        r"in this (?:repo|repository|project)|(?:same|existing|this) pattern|we (?:already )?have an? \S+ (?:for|that))\b",
    ),
    "is absolute": (
        2,
        rf"{_START}(?:always|never|avoid|prefer|don't|do not|no(?! need| idea| problem| worries|,)) (?!know|think|mind|worry)|"
        r"\b(?:should|must|try to|best to|better to|let's) (?:always|never|not|avoid|only)\b|\b(?:shouldn't|mustn't|must)\b",
    ),
    "directs": (
        2,
        rf"{_START}(?:(?:always|never|don't|do not) \w+|{VERBS})\b(?! (?:is|are|was|of|has)\b)|"
        r"\b(?:should(?:n't)?|must|ought to|needs? to|ha(?:ve|s) to|please|let'?s|belongs? in|(?:go|goes|live|lives) in|"
        r"better to|best to|prefer\w*|recommend\w*|suggest|consider|make sure|no need (?:to|for)|"
        r"(?:can|could) (?:we|you)|(?:be|is|it's) (?:\w+ )?(?:better|cleaner|clearer|simpler|safer|nicer))\b|"
        rf"\bi(?:'d| would) (?:\w+ly |just )?(?:rather|{VERBS})\b",
    ),
    "gives an alternative": (2, r"\b(?:instead|rather than|in favou?r of|prefer\w* .{1,60} (?:over|to))\b|, not\b"),
    "passes judgement": (
        2,
        rf"\bi (?:{_HABITUAL})\b|\b(?:(?:i'm|i am|we're|we are) (?:\w+ )?against|not a (?:\w+ )?fan|i (?:dislike|don't like)|"
        r"don't think we (?:need|should|want)|(?:bad|good) idea|error[- ]prone|brittle|fragile|code smell|"
        r"(?:easi|simpl|hard)er to (?:read|review|maintain|follow|understand|test|debug))\b",
    ),
    "generalises": (
        1,
        r"\b(?:all|every|each|any|whenever|when(?:ever)? (?:possible|\w+ing)|where(?:ver)? possible|unless|generally|"
        r"usually|typically|\w{3,}[^s\W]s (?:should|must|need|go|belong|live))\b",
    ),
    "gives a reason": (1, REASON),
    "is about craft": (
        1,
        r"\b(?:nam(?:es?|ing)|\w+[_ -]?case|prefix|suffix|constants?|magic|hard-?cod\w+|imports?|tests?|mocks?|assert\w*|"
        r"errors?|exceptions?|panics?|log(?:s|ger|ging)?|comments?|doc(?:s|strings?|umentation)|types?|helpers?|"
        r"public|private|deprecated|readab\w+|secrets?|migrations?|dependenc\w+|translat\w+|alphabetical\w*)\b",
    ),
    "reports work": (
        -3,
        r"^(?:done|fixed|added|removed|updated|changed|moved|addressed|reverted|renamed)\b|\b(?:will (?:do|fix|update)|"
        r"i(?:'ve|'ll| have| will| had| was| did| can| could| just| also)|i \w+ed|i (?:made|went|kept|left|put|thought))\b",
    ),
    "is unsure": (
        -2,
        r"\b(?:not sure|wonder\w*|i guess|curious|no strong|up to you|i don't (?:know|understand|see))\b",
    ),
    "hedges": (-1, r"\b(?:maybe|perhaps|probably|possibly|might|assum\w+|guessing|we could|seems?|was|were)\b"),
    "rambles": (-1, r"^(?:\S+ ){35}"),
    "is about this change": (
        -2,
        r"\b(?:(?:this|another|separate|next|that) (?:pr|commit|patch|line|change|one|case)|follow[- ]?up|for now|typo|"
        r"rebase|revert|leftover|line \d+|before merging|todo|lgtm)\b",
    ),
    "points at the diff": (
        -1,
        r"^(?:this|that|it|these|those)\b|\b(?:here|above|below)\b|\b(?:this|these|it|that)(?:[.?!]*$| (?:to|be|in|into|as) )",
    ),
    "asks": (-2, r"^(?!.*\b(?:can|could) (?:we|you)\b).*\?$"),
}
_COMPILED = [(weight, re.compile(pattern)) for weight, pattern in _CUES.values()]
_FEWEST_WORDS = 2


def score(sentence: str) -> int:
    words = re.sub(r"`[^`]*`", "`x`", sentence).lower()
    if len(words.split()) < _FEWEST_WORDS:
        return 0
    return sum(weight for weight, cue in _COMPILED if cue.search(words))
