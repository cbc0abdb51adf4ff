"""What a tool's docstring says."""

import inspect
import re
from dataclasses import dataclass

_LABELLED = re.compile(r"(\w+)[:：] *(.+)")


@dataclass(frozen=True)
class Description:
    purpose: str
    not_for: str = ""
    """When not to use it."""
    keywords: tuple[str, ...] = ()
    """A question that has one of these goes to the tool."""
    labels: tuple[tuple[str, str], ...] = ()
    """What each parameter is, by name."""

    @property
    def text(self) -> str:
        return f"{self.purpose} {self.not_for}".strip()


def described(docstring: str) -> Description:
    """The first paragraph is the purpose. After it may come a paragraph that starts "Not ", and "name: text" lines."""
    purpose, *others = re.split(r"\n\s*\n", inspect.cleandoc(docstring))
    not_for = next((paragraph for paragraph in others if paragraph.startswith("Not ")), "")
    lines = (_LABELLED.fullmatch(line.strip()) for paragraph in others for line in paragraph.splitlines())
    labels = {line[1]: line[2] for line in lines if line}
    keywords = split_keywords(labels.pop("Keywords", ""))
    return Description(" ".join(purpose.split()), " ".join(not_for.split()), keywords, tuple(labels.items()))


def split_keywords(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,，、]", text))))
