"""Cuts a listing from a source file."""

import difflib
import re
import textwrap
from pathlib import Path

from . import cpp
from .errors import BookError

LANGUAGES = {
    ".cpp": "cpp",
    ".hpp": "cpp",
    ".js": "js",
    ".mjs": "js",
    ".py": "python",
    ".rb": "ruby",
    ".rs": "rust",
    ".go": "go",
    ".cmake": "cmake",
    ".json": "json",
}
MARKER = re.compile(r"^[ ]*// (?:exercise\b|NOLINT|clang-format o).*\n| *// NOLINT.*", re.MULTILINE)


def language(file: Path) -> str:
    return "cmake" if file.name == "CMakeLists.txt" else LANGUAGES.get(file.suffix, "text")


def find(everything: list[cpp.Entity], wanted: str) -> list[cpp.Entity]:
    """Every overload of a name, or with NAME#2 the second. Definitions win over declarations."""
    name, _, position = wanted.partition("#")
    found = [entity for entity in everything if entity.name.endswith("::" + name)]
    if not found:
        names = sorted({entity.name.rpartition("::")[2] for entity in everything})
        close = difflib.get_close_matches(name.rpartition("::")[2], names)
        raise BookError(f"nothing is named {name}" + (f"; try {', '.join(close)}" if close else ""))
    found = [entity for entity in found if entity.body is not None] or found
    # A class's name is also that of its constructors.
    owners = {entity.name for entity in found}
    found = [entity for entity in found if entity.name.rpartition("::")[0] not in owners]
    if not position:
        names = sorted({entity.name[2:] for entity in found})
        if len(names) > 1:
            raise BookError(f"{name} could be any of {', '.join(names)}")
        return found
    if not position.isdecimal() or not 1 <= int(position) <= len(found):
        raise BookError(f"there is no {wanted}: {name} has {len(found)}")
    return [found[int(position) - 1]]


def whole_lines(source: str, entity: cpp.Entity) -> str:
    """An entity's lines, with the comment above them."""
    above = source[: entity.start].split("\n")
    start = above.pop()
    while above and re.fullmatch(r" *(//.*|\[\[.*\]\])", above[-1]):
        start = above.pop() + "\n" + start
    rest = source[entity.end :].partition("\n")[0]
    return textwrap.dedent(start + source[entity.start : entity.end] + rest)


def without_bodies(source: str) -> str:
    for entity in reversed(cpp.entities(source)):
        if entity.function and entity.body and "\n" in source[entity.body : entity.end]:
            source = source[: entity.body] + "{ /* ... */ }" + source[entity.end :]
    return source


def between(text: str, first: str, last: str | None) -> str:
    rows = text.split("\n")

    def index_of(part: str, start: int) -> int:
        for index in range(start, len(rows)):
            if part in rows[index]:
                return index
        raise BookError(f'no line holds "{part}"')

    start = index_of(first, 0)
    end = len(rows) if last is None else index_of(last, start) + 1
    return textwrap.dedent("\n".join(rows[start:end]))


def cut(source: str, names: list[str], options: dict[str, str]) -> str:
    text = MARKER.sub("", source)
    if options.get("bodies") == "no":
        text = without_bodies(text)
    if names:
        everything = cpp.entities(text)
        found = (entity for name in names for entity in find(everything, name))
        text = "\n\n".join(whole_lines(text, entity) for entity in found)
    text = between(text, options.get("from", ""), options.get("to"))
    if options.get("comments") == "no":
        text = re.sub(r"^ *//.*\n", "", text, flags=re.MULTILINE)
    return text.strip("\n")
