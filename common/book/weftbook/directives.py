"""Finds the directives of a page, and the text that was generated for each."""

import re
import shlex
from dataclasses import dataclass, field

from . import markdown
from .errors import BookError

BEGIN = "<!-- generated -->"
END = "<!-- end -->"
LISTING_OPTIONS = {"fold", "from", "to", "bodies", "comments"}
RUN_OPTIONS = {"fold", "kind", "status", "needs"}
OPTIONS = {
    "listing": LISTING_OPTIONS,
    "output": RUN_OPTIONS | {"stderr", "lines"},
    "sample": RUN_OPTIONS | {"stderr", "lines", "listing"},
    "timeline": RUN_OPTIONS | {"caption", "steps"},
}
YES_OR_NO = ("yes", "no")
CHOICES: dict[str, tuple[str, ...]] = {
    "kind": ("exact", "measured", "unordered", "racy"),
    **dict.fromkeys(("bodies", "comments", "stderr", "listing", "steps"), YES_OR_NO),
}
DIRECTIVE = re.compile(rf"<!--\s*({'|'.join(OPTIONS)})\b(.*?)(-->)?\s*$", re.IGNORECASE)


@dataclass
class Directive:
    line: markdown.Line
    verb: str
    words: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    body: str | None = None  # None until it is first filled

    def says(self, option: str, default: bool) -> bool:
        return self.options[option] == "yes" if option in self.options else default

    def add_option(self, name: str, value: str) -> None:
        if name not in OPTIONS[self.verb]:
            known = ", ".join(sorted(OPTIONS[self.verb]))
            raise BookError(f"{self.verb} has no option {name}; it has {known}")
        if name in CHOICES and value not in CHOICES[name]:
            raise BookError(f"{name} must be one of {', '.join(CHOICES[name])}, not {value}")
        if name == "status" and not value.isdecimal():
            raise BookError(f"status must be a number, not {value}")
        self.options[name] = value


Page = list[markdown.Line | Directive]


def parse_directive(line: markdown.Line, found: re.Match[str]) -> Directive:
    if not found[3] or line.text[0].isspace():
        raise BookError("a directive takes one whole line, from its first column")
    directive = Directive(line, found[1].lower())
    for word in shlex.split(found[2]):
        if option := re.fullmatch(r"([a-z]+)=(.*)", word):
            directive.add_option(option[1], option[2])
        else:
            directive.words.append(word)
    if not directive.words:
        raise BookError(f"{directive.verb} of what? Name a file or a command")
    return directive


def parse(text: str) -> Page:
    """Refuses a page whose markers do not pair up, since filling it could overwrite prose."""
    page: Page = []
    open_directive: Directive | None = None
    body: list[str] = []
    for line in markdown.lines(text):
        marker = "" if line.code else line.text.strip()
        found = DIRECTIVE.match(marker)
        try:
            if open_directive and marker == END:
                open_directive.body = "\n".join(body).strip("\n")
                open_directive, body = None, []
            elif open_directive and (found or marker == BEGIN):
                break
            elif open_directive:
                body.append(line.text)
            elif marker == BEGIN and page and isinstance(page[-1], Directive):
                open_directive = page[-1]
            elif marker in (BEGIN, END):
                raise BookError(f"{marker} belongs to no directive")
            else:
                page.append(parse_directive(line, found) if found else line)
        except (BookError, ValueError) as error:
            raise BookError(f"{line.number}: {error}") from error
    if open_directive:
        raise BookError(f"{open_directive.line.number}: the generated text has no {END}")
    return page


def unparse(page: Page) -> str:
    def text(part: markdown.Line | Directive) -> str:
        if isinstance(part, markdown.Line):
            return part.text
        if part.body is None:
            return part.line.text
        return f"{part.line.text}\n{BEGIN}\n\n{part.body}\n\n{END}"

    return "\n".join(map(text, page))
