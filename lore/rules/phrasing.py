"""The sentences and words of a rule, spelled so that two rules can be compared."""

import re
import unicodedata
from functools import lru_cache

_HAN = "\u4e00-\u9fff"
_TOKEN = re.compile(r"[<>=!?&|]{2,}|\w+(?:\.\w+)*(?:\+\+|#)?|[,;:()%]")
_UNSPACED = f"[{_HAN}]|[\u30a1-\u30fc]+|[\u3041-\u309f]+"
_UNSPACED_BANS = "不要|不得|不能|不准|不应该?|不允许|不可以?|不使用|不用|请勿|禁止|严禁|禁用|避免|ない|ません|避け"
_UNSPACED_CONTRASTS = "而不是|而非"
_UNSPACED_FILLER = "使用|必须|总是|始终|一律|应该|[请要的用使必]|[\u3041-\u309f]"
_CONTRACTIONS = (("n't", " not"), ("cannot", "not"), ("'s ", " "), ("e.g.", "eg"), ("i.e.", "ie"))


def fold(text: str) -> str:
    return text.lower() if text.isascii() else unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


def sentences(folded: str) -> list[str]:
    return folded.replace("e.g. ", "eg ").replace("。", ". ").replace("! ", ". ").replace("\n", ". ").split(". ")


def tokens(sentence: str) -> list[str]:
    """Words and clause marks of a folded sentence. Of Chinese and Japanese, each ideograph is a word."""
    for short, long in _CONTRACTIONS:
        sentence = sentence.replace(short, long)
    sentence = sentence.replace(" - ", "; ").replace("()", " ")
    return _TOKEN.findall(sentence if sentence.isascii() else _spaced(sentence.replace("—", ";")))


def _spaced(sentence: str) -> str:
    if max(sentence) < "\u3000":  # spares compiling the wide classes, which is slow
        return sentence
    sentence = re.sub(_UNSPACED_CONTRASTS, " instead of ", sentence)
    sentence = re.sub(_UNSPACED_BANS, " banned ", sentence).replace("、", ",")
    return re.sub(_UNSPACED, r" \g<0> ", re.sub(_UNSPACED_FILLER, " ", sentence))


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Drops inflection. The result always begins the word, so a search for it finds every form."""
    if len(word) < 4 or not word.isalpha():
        return word
    for suffix in ("ies", "ied", "ings", "ing", "ed", "s"):
        if word.endswith(suffix) and len(word) - len(suffix) >= 3 and not word.endswith(("ss", "us", "eed")):
            word = word[: -len(suffix)]
            break
    if len(word) > 3 and word[-1] in "ey":
        word = word[:-1]
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))
