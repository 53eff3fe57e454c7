"""As much of Markdown as the tools need: code fences, links and headings."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

FENCE = re.compile(r"\s*(`{3,}|~{3,})([^`]*)$")
# A code span comes first and captures nothing, so that a link inside one is passed over.
LINK = re.compile(r"""(`+).*?\1|(?:\]\(|^\[[^\]^]+\]:\s+|\b(?:href|src)=")(?P<target>[^\s)"]+)""")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    code: bool  # part of a fenced block, or one of its fences


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig")


def lines(page: str) -> Iterator[Line]:
    opening = ""
    for number, text in enumerate(page.split("\n"), 1):
        fence = FENCE.match(text)
        yield Line(number, text, bool(opening or fence))
        if fence and not opening:
            opening = fence[1]
        elif fence and fence[1].startswith(opening) and not fence[2].strip():
            opening = ""


def fenced(language: str, text: str) -> str:
    longest = max((len(run) for run in re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{language}\n{text}\n{fence}"


def slug(heading: str, separator: str = "-") -> str:
    """The anchor that Git hosts give a heading. The site uses the same."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", separator)


def anchors(page: str) -> set[str]:
    found: set[str] = set()
    for line in lines(page):
        if line.code:
            continue
        if heading := re.match(r"#{1,6} +(.*)", line.text):
            found.add(slug(re.sub(r"\]\([^)]*\)", "", heading[1])))
        found.update(re.findall(r'<a (?:id|name)="([^"]+)"', line.text))
    return found


def is_local(target: str | None) -> bool:
    return target is not None and not re.match(r"[a-z][a-z0-9+.-]*:", target, re.IGNORECASE)


def local_links(page: str) -> Iterator[tuple[int, str]]:
    """Each link that stays in the project, with the number of its line."""
    for line in lines(page):
        if not line.code:
            targets = (link["target"] for link in LINK.finditer(line.text))
            yield from ((line.number, target) for target in targets if is_local(target))


def rewrite_links(text: str, rewrite: Callable[[str], str]) -> str:
    def replace(link: re.Match[str]) -> str:
        target = link["target"]
        return link[0].removesuffix(target) + rewrite(target) if is_local(target) else link[0]

    return LINK.sub(replace, text)


def follow(page: Path, target: str) -> tuple[Path, str]:
    """The file and the anchor that a link on `page` names."""
    path, _, anchor = unquote(target).partition("#")
    return (page.parent / path).resolve() if path else page, anchor


def broken_links(root: Path, page: Path) -> Iterator[tuple[int, str]]:
    for number, target in local_links(read(page)):
        file, anchor = follow(page, target)
        if not file.exists() or not file.is_relative_to(root):
            yield number, f"the link to {target} is broken: the project has no such file"
        elif anchor and file.suffix != ".md":
            yield number, f"the link to {target} would drift: link to the file, not to a line"
        elif anchor and anchor not in anchors(read(file)):
            yield number, f"the link to {target} is broken: {file.name} has no such heading"
