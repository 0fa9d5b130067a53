"""A title and triggers for a drafted rule, taken from its own words."""

import re
import unicodedata
from collections.abc import Iterator

TITLE_LENGTH = 64
MOST_TRIGGERS = 6
MOST_IDENTIFIERS = 4
MOST_SUBJECT_WORDS = 3
LONGEST_TRIGGER = 40

# Words that nearly any task or file has, so that as a trigger each would always fire.
_COMMON_WORDS = """
    a about above across acting action actual actually add additional adhere after again against agent ai all allow
    almost alone along already also alway always an and another any anything anywhere app application apply approach
    appropriate are area around as ask at automatically available avoid back bad base basic be because become been
    before behavior behaviour being below best better between big both but by call can cannot care case cause certain
    change check checklist choose chose class claude clean clear clearly code codebase coding come command common
    complete complex comprehensive consider consistency consistent const contain content context convention core
    correct correctly could create critical current currently data decide decision def default define depend describe
    descriptive detail develop developer development did different direct directly directory do doe does doesn domain
    don done down during each easy edit effective either else employ end enough ensure entire especially etc even ever
    every everything everywhere exact exactly example except exist expect explain explicit explicitly export extra
    fail false favor feature few file find fine first fix fn folder follow for forbidden found framework from full
    fully func function general get give go good got great guidance guide guideline had handle has have help here high
    how however http https idea if implement implementation import important improve in include information inside
    instead instruction int into invoke is isn issue it item its itself just keep key kind know knowledge large last
    later least leave less let level leverage like likely line list live long look made main maintain major make
    management mandatory manually many matter may maybe me mean meaningful merge method might minimal miss modern
    modify more most move much multiple must my name necessary need negotiable neither never new next nice nit no non
    none nor normal not note nothing now of off often old on once one only or organization other otherwise our out
    outside over overview own part pass pattern per perform place please point possible practice prefer preferred
    present pretty prevent principle probably problem process project proper properly provide public purpose put
    quality quick quite rather read real really reason recommend reference related relevant remember reminder remove
    replace repo repository require requirement result return revert right rule run same say second section see seem
    self separate set several shall short should shouldn show side significant similar simple simply since single
    small so solution some someone something source specific src standard start stay step still str strategy string
    structure such suggest support sure system take task technical tell than thank that the their them then there
    these they thing think this those though three through time tip to together too tool top true try two under unless
    unnecessary until up update upon us usage use useful user usually utilize value var various very via want was way
    we well were what whatever when whenever where wherever whether which while who whole why will with within without
    won work would write written wrong www yes yet you your
    alle als auch bei das dem den der die eine einen einer für immer mit nicht niemals oder sind statt und verwende
    verwenden werden wird avec dans des être jamais les pas pour sont toujours une utiliser utilisez archivo arquivo
    cada código como con debe deve las los não nunca para por que sempre siempre todos uma usa usar utiliza utilizar
    всегда все для если или использовать используй используйте как код никогда при только файл что это
    使用 代码 文件 必须 不要 禁止 避免 应该 确保 需要 可以 进行 提供 遵循 保持 优先 尽量 所有 项目 规范 要求 添加 新增
    建议 支持 采用 其他 基本 如果 通过 包含 以及 或者 不能 不得 应当 每个 一个 相关 场合 場合 必要 推奨 適切 実装 作成
    説明 方法 コード ファイル プロジェクト ガイド 사용 코드 파일 항상 금지 모든 반드시
"""
_COMMON = frozenset(_COMMON_WORDS.split())
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e"))
_SHORT_TOPICS = frozenset({"api", "css", "sql", "log", "git", "npm", "url", "env", "jwt", "orm", "cli", "pip", "xml"})

_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()\s]*\)")
_URL = re.compile(r"\b[a-z]{2,10}://\S+")
_CODE = re.compile(r"`+([^`\n]+)`+")
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*(?:(?:[./-]|::)[A-Za-z_][A-Za-z0-9_]*)*")
_LOOKS_LIKE_CODE = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}|\w_\w|\w\w(?:\.|::)\w\w")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?;](?:\s|$)|[。！？；]")
_CLAUSE_END = re.compile(r", | \(| [-–—] |[，（]")
_HAN = "\u4e00-\u9fff"
_UNSPACED = re.compile(f"[{_HAN}]+|[\u30a1-\u30fa\u30fc]+|[\u3041-\u309f]+|[\uac00-\ud7af]+")
_HAN_GLUE = re.compile(
    "|".join(sorted(word for word in _COMMON if _UNSPACED.match(word))) + "|[的和与或在是为应不要对将时请及等中了用]"
)
_KOREAN_ENDING = re.compile("(?<=..)(?:합니다|하세요|한다|하지|하여|에서|으로|[은는이가을를의에로와과])$")


def title_for(text: str) -> str:
    """The first sentence without its markup, shortened at a clause or a word."""
    plain = " ".join(_LINK.sub(r"\1", text).replace("`", "").split())
    plain = re.sub(r"(?<![\w/*])\*\*(?=\w)([^*]+)\*\*", r"\1", plain)
    sentence = (_SENTENCE_END.split(plain, maxsplit=1)[0] or plain).rstrip(" :：")
    if len(sentence) <= TITLE_LENGTH:
        return sentence
    start = sentence[:TITLE_LENGTH]
    clauses = [found.start() for found in _CLAUSE_END.finditer(start, TITLE_LENGTH // 2)]
    space = start.rfind(" ", TITLE_LENGTH // 2)
    return start[: clauses[-1] if clauses else space].rstrip(" ,:") + "…"


def triggers_for(text: str, extra: str = "") -> list[str]:
    """A few identifiers and topic words. `extra` names the subject, as a heading does, or is code that it is about."""
    text, extra = (_URL.sub(" ", _LINK.sub(r"\1", part)) for part in (text, extra))
    identifiers = _distinct([*_identifiers(text), *_identifiers(extra)])[:MOST_IDENTIFIERS]
    subject = _distinct(topic_words(extra))[:MOST_SUBJECT_WORDS]
    return _distinct([*identifiers, *subject, *_most_telling(topic_words(text))])[:MOST_TRIGGERS]


def topic_words(text: str) -> list[str]:
    """The words of the prose that could name a subject, in order."""
    prose = _NAME.sub(lambda name: " " if _LOOKS_LIKE_CODE.search(name[0]) else name[0], _CODE.sub(" ", text))
    spaced = "".join(
        letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in _UNSPACED.sub(" ", prose)
    )
    words = [word if word[1:2].isupper() else word.lower() for word in spaced.split() if _could_be_topic(word)]
    words += [word for run in _UNSPACED.findall(prose) for word in _unspaced_words(run)]
    return [word for word in words if not is_common(word) and len(word) <= LONGEST_TRIGGER]


def is_common(word: str) -> bool:
    return not _COMMON.isdisjoint(_base_forms(word))


def _base_forms(word: str) -> set[str]:
    word = word.lower()
    forms = {word[: -len(ending)] + base for ending, base in _ENDINGS if word.endswith(ending)}
    undoubled = {form[:-1] for form in forms if form[-1:] == form[-2:-1]}  # running
    return {word} | {form for form in forms | undoubled if len(form) > 2}


def _could_be_topic(word: str) -> bool:
    if not word[0].isalpha() or (len(word) > 5 and word.endswith("ly")):
        return False
    return len(word) > 3 or word.lower() in _SHORT_TOPICS or (len(word) > 1 and word.isupper())


def _identifiers(text: str) -> Iterator[str]:
    quoted = [name for code in _CODE.findall(text) for name in _NAME.findall(code)[:2]]
    bare = [name for name in _NAME.findall(_CODE.sub(" ", text)) if _LOOKS_LIKE_CODE.search(name)]
    for path in (*quoted, *bare):
        name = path.rpartition("/")[2]
        if 2 < len(name) <= LONGEST_TRIGGER and not is_common(name):
            yield name


def _unspaced_words(run: str) -> list[str]:
    """With no dictionary, Han is cut at its commonest words, and what stays long is cut into pairs."""
    if "\u3041" <= run[0] <= "\u309f":
        return []
    if run[0] >= "\uac00":
        pieces = [_KOREAN_ENDING.sub("", run)]
    elif run[0] < "\u4e00":
        pieces = [run]
    else:
        parts = _HAN_GLUE.split(run)
        pieces = [word for part in parts for word in ([part] if len(part) < 4 else re.findall("..", part))]
    return [piece for piece in pieces if len(piece) > 1]


def _most_telling(words: list[str]) -> list[str]:
    """A word that is repeated, then one that comes early, is likeliest to be the subject."""
    counts: dict[str, int] = {}
    for word in words:
        counts[word] = counts.get(word, 0) + 1
    return sorted(counts, key=lambda word: -counts[word])


def _distinct(words: list[str]) -> list[str]:
    kept, seen = [], set[str]()
    for word in words:
        if seen.isdisjoint(forms := _base_forms(word)):
            kept.append(word)
            seen |= forms
    return kept
