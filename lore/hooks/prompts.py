"""Reading the user's prompt: does it correct the agent, and which files does it name?"""

import os

_READ = 20_000
_MAX_FILES = 20
_SEPARATORS = str.maketrans({"’": "'", **dict.fromkeys(".!?;:\n—", " | "), ",": " , ", '"': " ", "`": " "})

# Lower case, with `|` for the edge of a sentence. A hint costs one line, so these lean towards giving it.
_OPENINGS = (
    "no ,", "nope", "wrong", "stop using", "stop adding", "stop doing", "stop putting", "don't", "dont", "do not",
    "never", "always", "avoid", "prefer", "actually , use", "actually use", "remember", "not like that",
)  # fmt: skip
_PHRASES = (
    "from now on", "going forward", "in future", "in the future ,", "next time", "i told you", "i already told",
    "i said", "i've told you", "like i said", "how many times", "you keep", "you forgot", "you should have",
    "you shouldn't", "you should never", "you should always", "you must never", "you must always", "why did you",
    "that's wrong", "that is wrong", "that's not how", "that is not how", "not how we", "we use", "we don't",
    "we do not", "we never", "we always", "we only use", "we prefer", "i prefer", "our convention", "the convention",
    "our standard", "our style", "our rule", "should always", "should never", "must always", "must never",
    "please don't", "please do not", "please never", "please always", "please stop", "never use", "always use",
    "don't use", "do not use", ", don't", ", never", "remember to", "remember that",
)  # fmt: skip
_HARMLESS = (
    "don't worry", "don't know", "never mind", "should we use", "can we use", "could we use", "do we use",
    "we don't know", "we don't have", "no , thanks", "no , that's all", "no , that's fine",
)  # fmt: skip
_UNSPACED = ("不要", "别再", "以后", "禁止", "ではなく", "しないで", "使わないで", "今後", "하지 마", "앞으로")


def is_correction(prompt: str) -> bool:
    words = f" | {' '.join(prompt[:_READ].lower().translate(_SEPARATORS).split())} | "
    for phrase in _HARMLESS:
        words = words.replace(f" {phrase} ", " _ ")
    return (
        any(f"| {opening} " in words for opening in _OPENINGS)
        or any(f" {phrase} " in words for phrase in _PHRASES)
        or any(phrase in words for phrase in _UNSPACED)
        or any(" use " in sentence and _contrasts(sentence) for sentence in words.split("|"))
    )


def files_named(prompt: str, cwd: str) -> list[str]:
    """Those that exist, and new ones written as a path with an ending."""
    found = []
    for word in dict.fromkeys(prompt[:_READ].split()):
        name = word.lstrip("@`'\"(<").rstrip("`'\")>,.;:!?").partition("#")[0]
        name = name.rstrip("0123456789:-") if name.rpartition(":")[2].replace("-", "").isdigit() else name
        if "://" in name or "\0" in name or len(name) > 400 or not (word.startswith("@") or "." in name or "/" in name):
            continue
        path = os.path.normpath(os.path.join(cwd, os.path.expanduser(name)))
        if (name.strip("./") and os.path.exists(path)) or ("/" in name and os.path.splitext(name)[1][1:].isalpha()):
            found.append(path)
    return found[:_MAX_FILES]


def _contrasts(sentence: str) -> bool:
    return any(f" {phrase} " in sentence for phrase in ("not", "instead", "rather than"))
