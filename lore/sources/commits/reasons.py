"""Recognises a choice, and a reason for it that will still hold later."""

import re

_CHOICES = {
    3: r"\b(?:switch(?:ed)?|migrated?|moved?) (?:away )?from\b.+\bto\b|^(?:switch(?:ed)?|migrated?) (?:\S+ ){0,3}to\b"
    r"|^(?:use[sd]?|prefer)\b.+\b(?:instead of|rather than|over)\b|^replaced?\b.+\b(?:with|by)\b|\bin favou?r of\b"
    r"|^(?:do not|don'?t|never|no longer) (?:use|rely|depend)\b|^(?:stop(?:ped)?|avoid) (?:using|relying|depending)\b",
    1: r"^(?:removed?|drop(?:ped)?|disabled?|do not|don'?t|never|stop(?:ped)?)\b",
}
_CHOICE_WEIGHTS = [(re.compile(pattern, re.I), weight) for weight, pattern in _CHOICES.items()]
_AREA = re.compile(r"^(?:[\w./,()-]{1,30}: |\[[^\]]{1,30}\] ?)")
_BECAUSE = re.compile(
    r"[,;:]? \b(?:because(?! of)|since(?! v?\d)|as(?= (?:it|they|this)\b)|(?=because of|due to))\s*", re.I
)
_CAUSE = re.compile(
    r"\b(?:because|since(?! v?\d)|due to|otherwise|as (?:it|they|this)|the reason|turns out|so that)\b", re.I
)
_HARM = re.compile(
    r"\b(?:break(?:s|ing|age)?|broken?|regress\w+|crash\w*|deadlock\w*|race|races|racy|leak\w*|corrupt\w*|hangs?|panics?"
    r"|insecure|unsafe|vulnerab\w+|security|attack\w*|incompatib\w+|unreliabl\w+|unmaintained|slow\w*|stale|los[te]s?"
    r"|overflow\w*|non-?deterministic|undefined behaviou?r|expensive|caus(?:es|ed|ing)|fail(?:s|ed)|confus\w+"
    r"|(?:not|n't) (?:\w+ )?(?:work|safe|thread.safe|portable|supported|support|available|reliable|guarantee))\b",
    re.I,
)
# The thing went because its time was over, so nobody will want it back.
_SPENT = re.compile(
    r"\b(?:unused|(?:not|never|n't|no longer) (?:\w+ )?(?:used|needed|necessary|required)|unnecessary|redundant"
    r"|obsolete|left ?over|duplicated?|any ?more|for now|no need|workaround)\b",
    re.I,
)


def split_reason(subject: str) -> tuple[str, str]:
    """What was done, and the reason if the subject gives one."""
    done, *reason = _BECAUSE.split(subject, maxsplit=1)
    return done, "".join(reason)


def choice_weight(subject: str) -> int:
    """Most for a choice that names both sides, and 0 for no choice."""
    plain = _AREA.sub("", subject)
    return next((weight for pattern, weight in _CHOICE_WEIGHTS if pattern.search(plain)), 0)


def reason_weight(text: str) -> int:
    """Most for a reason that is given as one and names a harm."""
    return bool(_CAUSE.search(text)) + min(2, len({word.lower() for word in _HARM.findall(text)}))


def is_spent(text: str) -> bool:
    return bool(_SPENT.search(text))
