"""Checks the ./weft commands that an author typed into a code block."""

import re
import shlex
from collections.abc import Iterator

from . import markdown
from .directives import Page
from .runner import Runner

NOT_RUN = "<!-- not run -->"
COMMAND = re.compile(r"\s*(?:\$ )?(\./weft(?: .*)?)$")
# A placeholder, the shell's own syntax, or the learner's code.
NOT_AS_TYPED = re.compile(r"\b[A-Z]{2,}\b|[\[<>|&;$\\]|\.\.\.|://|--mine")
# The others serve until stopped, take minutes, or change the learner's files.
HARMLESS = ("run", "compare", "download")


def commands(page: Page) -> Iterator[tuple[int, list[str]]]:
    """What to run for each: the command itself where that is harmless, or else its --help."""
    excused = False
    for line in page:
        if not isinstance(line, markdown.Line) or not line.text.strip():
            continue
        if not line.code:
            excused = line.text.strip() == NOT_RUN
        elif found := COMMAND.match(line.text):
            text = re.split(r"\s+#|\s{2,}", found[1])[0]
            verb = re.findall(r"^\./weft ([a-z]+)\b", text)
            if verb and verb[0] in HARMLESS and not excused and not NOT_AS_TYPED.search(text):
                yield line.number, shlex.split(text)
            else:
                yield line.number, ["./weft", *verb, "--help"]


def check(runner: Runner, words: list[str]) -> None:
    runner.weft(words).expect(0, shlex.join(words))
