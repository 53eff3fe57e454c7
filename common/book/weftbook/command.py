"""The `fill` command."""

import argparse
import difflib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import directives, markdown, shown
from .errors import BookError, Missing
from .generate import Generated, Generator
from .runner import Runner


def write_if_changed(file: Path, text: str) -> None:
    if file.exists() and markdown.read(file) == text:
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.new")
    draft.write_text(text, "utf-8")
    draft.replace(file)
    print(f"wrote {os.path.relpath(file)}")


def demand_fresh(directive: directives.Directive, fresh: Generated) -> None:
    if directive.body != fresh.body:
        old, new = (directive.body or "").splitlines(), fresh.body.splitlines()
        changes = difflib.unified_diff(old, new, "the page", "now", lineterm="")
        raise BookError(f"this {directive.verb} is stale\n" + "\n".join(changes))
    for file, text in fresh.files.items():
        if not file.exists() or markdown.read(file) != text:
            raise BookError(f"{file.name} is stale (a run on the real clock needs kind=racy)")


@dataclass
class Job:
    runner: Runner
    check: bool
    refresh: bool
    only_listings: bool
    faults: int = 0

    def fault(self, message: str) -> None:
        print(message, file=sys.stderr)
        self.faults += 1

    @contextmanager
    def at(self, file: Path, line: int) -> Iterator[None]:
        """Reports what goes wrong on one line, and lets the work go on."""
        place = f"{os.path.relpath(file)}:{line}"
        try:
            yield
        except Missing as lack:
            if os.environ.get("WEFT_NO_SKIP") or not self.check:
                self.fault(f"{place}: needs {lack}")
            else:
                print(f"{place}: skipped, needs {lack}", file=sys.stderr)
        except (BookError, OSError, ValueError) as error:
            self.fault(f"{place}: {error}")

    def do_page(self, file: Path) -> None:
        try:
            text = markdown.read(file)
            page = directives.parse(text)
        except (BookError, OSError, ValueError) as error:
            self.fault(f"{os.path.relpath(file)}:{error}")
            return
        generator = Generator(self.runner, file, self.refresh)
        for part in page:
            if isinstance(part, directives.Directive):
                with self.at(file, part.line.number):
                    self.do_directive(generator, part)
        if self.check:
            self.check_prose(file, page)
        elif markdown.read(file) != text:
            self.fault(f"{os.path.relpath(file)} was edited meanwhile; fill it again")
        else:
            write_if_changed(file, directives.unparse(page))

    def do_directive(self, generator: Generator, directive: directives.Directive) -> None:
        if self.only_listings and directive.verb != "listing":
            return
        fresh = generator.generate(directive)
        if self.check:
            demand_fresh(directive, fresh)
            return
        directive.body = fresh.body
        for file, text in fresh.files.items():
            write_if_changed(file, text)

    def check_prose(self, file: Path, page: directives.Page) -> None:
        for line, message in markdown.broken_links(self.runner.root, file):
            self.fault(f"{os.path.relpath(file)}:{line}: {message}")
        for line, words in () if self.only_listings else shown.commands(page):
            with self.at(file, line):
                shown.check(self.runner, words)


def main(arguments: list[str], root: Path) -> int:
    parser = argparse.ArgumentParser(
        prog="fill", description="Fills the book's listings, outputs and figures in place."
    )
    parser.add_argument("pages", nargs="*", type=Path, help="default: README.md and all of book/")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="change nothing; fail on what is stale")
    mode.add_argument("--refresh", action="store_true", help="also replace measurements and races")
    parser.add_argument("--build", type=Path, help="run this build folder's programs, not ./weft")
    parser.add_argument("--only-listings", action="store_true", help="run no command or sample")
    options = parser.parse_args(arguments)
    for page in options.pages:
        if not page.is_file():
            parser.error(f"there is no page {page}")
    if options.build and not options.build.is_dir():
        parser.error(f"there is no build folder {options.build}")

    runner = Runner(root, options.build.resolve() / "bin" if options.build else None)
    job = Job(runner, options.check, options.refresh, options.only_listings)
    for page in options.pages or [*root.glob("README.md"), *sorted(root.glob("book/**/*.md"))]:
        job.do_page(page.resolve())
    if job.faults and options.check:
        print("To renew what is stale: common/book/fill", file=sys.stderr)
    return 1 if job.faults else 0
