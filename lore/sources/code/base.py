"""What a language module is made of. Each module in languages/ defines `LANGUAGE`; see docs/CONTRIBUTING.md.

Wording: say "Use X, not Y", with the wanted thing first, and keep counts out of the text. Every pattern is a regular
expression in MULTILINE mode. Triggers are one string, separated by commas; leave them out only when the rule matters
for every edit in its scope.

Licence headers, indentation, formatters and linters with a configuration file, commands in task runners and CI,
lock files, generated files, commit style and changelogs are found for every language, so a module leaves them out.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from lore.sources.code.repository import Repository

Role = Literal["source", "test", "example"]
View = Literal["code", "strings", "text"]

SOURCE: tuple[Role, ...] = ("source",)
TESTS: tuple[Role, ...] = ("test",)
EVERYWHERE: tuple[Role, ...] = ("source", "test")

# How likely an agent is to get it wrong unless told. When room is short, the lowest go.
VITAL, SURPRISING, USEFUL, USUAL = 4, 3, 2, 1

SLASH_COMMENTS = r"//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)"
HASH_COMMENTS = r"#[^\n]*"
QUOTED = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""


@dataclass(frozen=True)
class Habit:
    """One way to do a job. With no `text` it only counts against its rivals.

    An empty `pattern` stands for the files that match the job's `among` and show none of the other habits.
    `forbid` is tried on raw lines, comments included, and is dropped unless every file in the scope passes.
    """

    pattern: str
    text: str = ""
    forbid: str = ""
    weight: int = USEFUL
    library: str = ""  # never recommended to that library itself


@dataclass(frozen=True)
class Job:
    """Rival habits. Each file votes for the one it clearly prefers, and a large majority makes a convention.

    `view`: "code" has comments removed and every string emptied to `""`; "strings" keeps the strings; "text" is raw.
    `among`: files that match it count even if they show no habit. `among="."` is every file.
    `by_use`: names what is counted, such as "functions", to count matches instead of files.
    `share` of the votes and `least` files are needed. A `formatting` job is left to a configured formatter.
    """

    title: str
    habits: Sequence[Habit]
    triggers: str = ""
    roles: tuple[Role, ...] = SOURCE
    view: View = "code"
    among: str = ""
    by_use: str = ""
    share: float = 0.85
    least: int = 4
    formatting: bool = False


@dataclass(frozen=True)
class Finding:
    """A draft to be. `evidence` holds a count or names the configuration; `ref` is an example file or that one."""

    title: str
    text: str
    evidence: str
    ref: str
    paths: Sequence[str]
    triggers: str = ""
    weight: int = USEFUL
    forbid: str = ""
    forbid_command: str = ""
    formatting: bool = False


@dataclass(frozen=True)
class Language:
    """`extensions` have no dot. `comments` and `strings` are patterns, without named groups or backreferences.

    `test_names` are globs for the names of test files; folders such as tests/ and examples/ are known already.
    `inspect` finds what needs configuration or file names; see `Code`, and the shared finders in idioms.py.
    """

    name: str
    extensions: tuple[str, ...]
    comments: str = SLASH_COMMENTS
    strings: str = QUOTED
    test_names: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()  # top folders that hold source here, though examples in other languages
    jobs: Sequence[Job] = ()
    inspect: Callable[["Code"], Iterable[Finding]] = lambda code: ()
    # Extensions that belong to another language in this repository, as .h may.
    disowned: Callable[[Repository], tuple[str, ...]] = lambda repository: ()


@dataclass(frozen=True)
class Place:
    """`area` is the top folder or package, empty at the root. `marker` is the glob that gave the role."""

    path: str
    role: Role
    area: str
    marker: str


class File:
    """A file that was read: `text` is raw, `strings` has no comments, and `code` has its strings emptied too."""

    def __init__(self, place: Place, text: str, language: Language) -> None:
        self.path, self.role, self.area, self.marker = place.path, place.role, place.area, place.marker
        self.name = place.path.rpartition("/")[2]
        self.text = text
        self._tokens = re.compile(f"(?P<comment>{language.comments})|{language.strings}", re.M)

    @cached_property
    def code(self) -> str:
        return self._tokens.sub(lambda token: '""' if token["comment"] is None else "", self.text)

    @cached_property
    def strings(self) -> str:
        return self._tokens.sub(lambda token: token[0] if token["comment"] is None else "", self.text)

    def view(self, view: View) -> str:
        return str(getattr(self, view))


@dataclass(eq=False)
class Code:
    """One language's share of a repository. `places` are all its files, and `files` the sample that was read."""

    language: Language
    repository: Repository
    places: list[Place]
    files: list[File]
    sampled: bool = False

    def of(self, roles: Sequence[Role]) -> list[File]:
        return [file for file in self.files if file.role in roles]

    def having(self, pattern: str, roles: Sequence[Role] = SOURCE, view: View = "code") -> list[File]:
        regex = re.compile(pattern, re.M)
        return [file for file in self.of(roles) if regex.search(file.view(view))]

    def count(self, some: int, total: int, unit: str = "files") -> str:
        """Evidence, such as "47 of 49 files"."""
        sample = f" in an even sample of {len(self.files)} of {len(self.places)} {self.language.name} files"
        return f"{some} of {total} {unit}" + sample * self.sampled

    def scope(self, roles: Sequence[Role] = EVERYWHERE, areas: Sequence[str] = ()) -> list[str]:
        """Globs for this language's files in those roles, and only in those areas if any are given."""
        endings = sorted({place.path.rpartition(".")[2] for place in self.places})
        name = f"*.{endings[0]}" if len(endings) == 1 else "*.{" + ",".join(endings) + "}"
        near = [place for place in self.places if not areas or place.area in areas]
        if "source" not in roles:
            markers = {((place.area or ".") if areas else "", place.marker) for place in near if place.role in roles}
            return sorted({_marked(area, marker, name) for area, marker in markers})
        folders = sorted(areas) or ([] if "test" in roles else _main_areas([p for p in near if p.role in roles]))
        wanted = [f"{folder}/**/{name}" if folder else f"./{name}" for folder in folders] or [name]
        near = [place for place in near if not folders or place.area in folders]
        return wanted + sorted({f"!{place.marker}" for place in near if place.role not in roles})


def _main_areas(places: Sequence[Place]) -> list[str]:
    """The few areas that hold nearly all the files, if there are such."""
    sizes = Counter(place.area for place in places)
    main = [area for area, size in sizes.most_common(3) if size >= len(places) * 0.1]
    return sorted(main) if sum(sizes[area] for area in main) >= len(places) * 0.85 else []


def _marked(area: str, marker: str, name: str) -> str:
    if not marker.endswith("/**"):
        marker = marker[:-2] + name[1:] if marker.endswith(".*") else marker
        return {"": marker, ".": f"./{marker}"}.get(area, f"{area}/**/{marker}")
    inside = area and marker.startswith("**/")
    return f"{area}/{marker}/{name}" if inside else f"{marker}/{name}"
