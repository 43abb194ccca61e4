"""What a lesson's source says about itself, in its opening and in the header above that."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import yaml

from svmteach._language import ENGLISH, languages, tr

EXERCISES = re.compile(r"^## Exercises\n\n\*(\d+) minutes.*?(?=^## |\Z)", re.MULTILINE | re.DOTALL)


class LessonError(Exception):
    """A lesson that cannot be built as it is written."""


@dataclass(frozen=True)
class Demonstration:
    """A lecturer's notes on showing a figure."""

    figure: str
    ask: str
    move: str
    wrong: str
    happens: str


@dataclass(frozen=True)
class Source:
    """`text` is the file without its header, whose keys are the fields after `english`.

    A translation has no header. It takes that, and all that is counted, from the `english` text.
    """

    path: Path
    text: str
    english: str
    moves: str = ""
    short_question: str = ""
    optional: bool = False
    demonstrations: list[Demonstration] = field(default_factory=list)

    @property
    def number(self) -> str:
        return self.path.stem.partition("_")[0]

    @property
    def notebook(self) -> str:
        return f"{self.path.stem}.ipynb"

    @property
    def subject(self) -> str:
        return self._find(rf"^# {self.number} · ([^\n]+)", f"# {self.number} · The title")

    @property
    def question(self) -> str:
        return tr(self.short_question) or self._find(r"^# [^\n]+\s+\*\*(.+?)\*\*", "**The opening question?**")

    @property
    def minutes(self) -> list[str]:
        """Of each sitting, from the first paragraph in italics."""
        timing = self._find(r"\n\n\*([^*\n]*\d minutes.*?)\*$", "*30 minutes.*", self.english.partition("\n## ")[0])
        return re.findall(r"(\d+) minutes", timing)

    @property
    def exercise_minutes(self) -> int:
        return sum(map(int, EXERCISES.findall(self.english)))

    @property
    def exercises(self) -> int:
        return len(re.findall(r'^```python tags=.*"exercise"', self.english, re.MULTILINE))

    def _find(self, pattern: str, example: str, text: str = "") -> str:
        if found := re.search(pattern, text or self.text, re.MULTILINE | re.DOTALL):
            return " ".join(found[1].split())
        raise LessonError(f"The opening of {self.path.name} needs a line such as: {example}")


def translations(sources: Path) -> list[Path]:
    """Each lies in a folder that is named after its language, inside the folder of the English texts."""
    return sorted(sources.glob("[!.]*/*.md"))


def editions(sources: Path) -> dict[str, Path]:
    return {ENGLISH: sources} | {path.parent.name: path.parent for path in translations(sources)}


def language_of(path: Path) -> str:
    if path.parent.parent.name != "source":
        return ENGLISH
    if (code := path.parent.name) not in languages():
        raise LessonError(f"The language {code} has no catalogue. Start one with `make catalogues ARGS={code}`.")
    return code


def english_of(path: Path) -> Path:
    english = path if language_of(path) == ENGLISH else path.parent.with_name(path.name)
    if not english.exists():
        raise LessonError(f"{path.parent.name}/{path.name} translates nothing. Give it its English lesson's file name.")
    return english


def read_source(path: Path) -> Source:
    text = path.read_text(encoding="utf-8-sig")
    if (english := english_of(path)) != path:
        return replace(read_source(english), path=path, text=text)
    if not text.startswith("---\n"):
        return Source(path, text, text)
    header, _, text = text.removeprefix("---\n").partition("\n---\n")
    text = text.lstrip("\n")
    try:
        # The full loader would turn the answers "Yes" and "No" into truth values.
        fields = dict(yaml.load(header, yaml.BaseLoader))
        fields["optional"] = fields.get("optional") == "true"
        fields["demonstrations"] = [Demonstration(**notes) for notes in fields.get("demonstrations", [])]
        return Source(path, text, text, **fields)
    except (yaml.YAMLError, TypeError, ValueError) as error:
        raise LessonError(f"The header of {path.name} cannot be read: {error}") from error


def read_course(folder: Path) -> list[Source]:
    """The numbered lessons, in order. The refresher and the summary are in no list."""
    return [read_source(path) for path in sorted(folder.glob("[0-9]*.md"))]
