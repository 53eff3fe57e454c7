"""Works out what belongs under each directive."""

import html
import os
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from . import listing, markdown, outputs
from .directives import Directive
from .errors import BookError
from .runner import TIMELINE, Result, Runner, require

SHOWN_OUTPUT = re.compile(r"^(`{3,})console\n\$ [^\n]*\n(.*?)\n?^\1$", re.DOTALL | re.MULTILINE)
FIGURE = re.compile(r"<noscript>(.*)</noscript>", re.DOTALL)
STEPS = re.compile(r'<script id="data" type="application/json">(.*?)</script>', re.DOTALL)


@dataclass
class Generated:
    body: str
    files: dict[Path, str] = field(default_factory=dict)


def fold(directive: Directive, body: str) -> str:
    if "fold" not in directive.options:
        return body
    summary = html.escape(directive.options["fold"], quote=False)
    summary = re.sub(r"`(.*?)`", r"<code>\1</code>", summary)
    return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>"


def chosen_lines(text: str, span: str | None) -> str:
    rows = [row.rstrip() for row in text.strip("\n").split("\n")]
    if span is None:
        return "\n".join(rows)
    bounds = re.fullmatch(r"([1-9]\d*)-(\d*)", span)
    if not bounds or int(bounds[1]) > len(rows):
        raise BookError(f"lines={span} is not a span, like 1-12 or 5-, of {len(rows)} lines")
    first, last = int(bounds[1]), int(bounds[2] or len(rows))
    return "\n".join(["..."] * (first > 1) + rows[first - 1 : last] + ["..."] * (last < len(rows)))


@dataclass
class Generator:
    runner: Runner
    page: Path
    refresh: bool  # replace measurements and races even if the old ones still agree

    def generate(self, directive: Directive) -> Generated:
        for program in filter(None, directive.options.get("needs", "").split(",")):
            require(program)
        if directive.verb == "timeline":
            return self.timeline(directive)
        if directive.verb == "sample":
            return Generated(self.sample(directive))
        make = self.listing if directive.verb == "listing" else self.output
        return Generated(fold(directive, make(directive)))

    def link_to(self, file: Path) -> str:
        return os.path.relpath(file, self.page.parent)

    def from_root(self, text: str) -> str:
        """Shortens source paths, which a compiler may have named from the build folder."""
        text = text.replace(f"{self.runner.root}/", "")
        return re.sub(r"(\.\./)+(?=(book|chapters|common|exercises|tests)/)", "", text)

    def source_file(self, name: str) -> Path:
        file = self.runner.root / name
        if not file.is_file():
            raise BookError(f"there is no file {name}; a path starts at the project's root")
        return file

    def code(self, file: Path, names: list[str], options: dict[str, str]) -> str:
        text = listing.cut(markdown.read(file), names, options)
        link = f"[`{file.relative_to(self.runner.root)}`]({self.link_to(file)})"
        return f"{markdown.fenced(listing.language(file), text)}\n\n<sup>{link}</sup>"

    def listing(self, directive: Directive) -> str:
        name, *names = directive.words
        return self.code(self.source_file(name), names, directive.options)

    def output(self, directive: Directive) -> str:
        if directive.says("stderr", False):
            self.runner.build_for(directive.words)
        result = self.runner.weft(directive.words)
        return self.console(directive, shlex.join(directive.words), result)

    def sample(self, directive: Directive) -> str:
        name, *arguments = directive.words
        file = self.source_file(name)
        output = fold(directive, self.console(directive, *self.runner.sample(file, arguments)))
        return (
            f"{self.code(file, [], {})}\n\n{output}" if directive.says("listing", True) else output
        )

    def console(self, directive: Directive, command: str, result: Result) -> str:
        result.expect(int(directive.options.get("status", 0)), command)
        text = result.out + (result.err if directive.says("stderr", False) else "")
        text = chosen_lines(self.from_root(text), directive.options.get("lines"))
        shown = SHOWN_OUTPUT.search(directive.body or "")
        if shown and f"$ {command}\n" in shown[0] and not self.refresh:
            kind = directive.options.get("kind", "exact")
            text = shown[2] if outputs.agree(kind, shown[2], text) else text
        return markdown.fenced("console", f"$ {command}\n{text}".rstrip("\n"))

    def timeline(self, directive: Directive) -> Generated:
        name, *words = directive.words
        if not re.fullmatch(r"[\w-]+", name) or "caption" not in directive.options:
            raise BookError('write it as: timeline NAME caption="What it shows" ./weft ...')
        result = self.runner.weft([*words, "--timeline", TIMELINE])
        result.expect(int(directive.options.get("status", 0)), shlex.join(words))
        figure, steps = FIGURE.search(result.timeline), STEPS.search(result.timeline)
        if not figure or not steps:
            raise BookError(f"{shlex.join(words)} drew no timeline")

        svg = self.runner.root / "book/figures" / f"{name}.svg"
        files = {svg: figure[1]}
        stepped = directive.says("steps", True)
        if stepped:
            files[svg.with_suffix(".steps.json")] = steps[1] + "\n"
        caption = directive.options["caption"]
        alt = re.sub(r"[\[\]`]", "", caption)
        command = shlex.join([*words, "--timeline", svg.name])
        body = f"![{alt}]({self.link_to(svg)})\n\n<sup>{caption} Drawn by `{command}`.</sup>"
        body = fold(directive, body)
        # No two runs on a real clock draw the same picture, so the one on the page stays.
        varies = directive.options.get("kind", "exact") != "exact"
        drawn = f"`{command}`" in (directive.body or "") and all(map(Path.exists, files))
        return Generated(body, {} if varies and drawn and not self.refresh else files)
