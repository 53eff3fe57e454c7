"""MkDocs hooks: they adapt Markdown that is written for a Git host to a site that needs no server.

MkDocs loads this file by its path, so its imports are absolute.
"""

import html
import json
import os
import re
import tempfile
from pathlib import Path
from typing import Any

from weftbook import listing, markdown

ROOT = Path(__file__).resolve().parents[3]
BOOK = ROOT / "book"
TIMELINE_PAGE = ROOT / "common/timeline/page"
PICTURES = (".svg", ".png", ".jpg")
FIGURE = re.compile(r"!\[(.*)\]\((.*)\.svg\)")
LIST_ITEM = re.compile(r"([-*]|1\.) ")

source_pages = tempfile.TemporaryDirectory(prefix="weft-site-")


def on_config(config: Any) -> None:
    def pages(pattern: str) -> list[str]:
        return [str(page.relative_to(BOOK)) for page in sorted(BOOK.glob(pattern))]

    reference = {"Reference": pages("reference/*.md")}
    config["nav"] = [*pages("index.md"), *pages("[0-9][0-9]_*.md"), reference]
    config["mdx_configs"].setdefault("toc", {})["slugify"] = markdown.slug


def source_page_name(file: Path) -> str | None:
    """The page that shows a file or folder of the project, unless the site has the file itself."""
    in_site = file.is_relative_to(BOOK) and file.suffix in (".md", *PICTURES)
    if in_site or not file.exists() or not file.is_relative_to(ROOT):
        return None
    return "source/" + "--".join(("weft", *file.relative_to(ROOT).parts)) + ".md"


def files_of(folder: Path) -> list[Path]:
    """What a linked folder's page lists. Those at the top hold too much to show."""
    deep = len(folder.relative_to(ROOT).parts) > 1
    files = sorted(folder.rglob("*")) if deep else []
    return [file for file in files if file.is_file() and "__pycache__" not in file.parts]


def source_page(file: Path) -> str:
    if file.is_file():
        body = markdown.fenced(listing.language(file), file.read_text("utf-8", "replace").rstrip())
    else:
        names = {inner: source_page_name(inner) for inner in files_of(file)}
        links = [f"- [`{f.relative_to(file)}`](../{name})" for f, name in names.items() if name]
        body = "\n".join(links or (f"- `{inner.name}`" for inner in sorted(file.iterdir())))
    return f"# {file.name}\n\n`{file.relative_to(ROOT)}`\n\n{body}\n"


def on_files(files: Any, config: Any) -> None:
    """Adds a page for each source file that the book links to."""
    linked = {
        markdown.follow(page, target)[0]
        for page in BOOK.rglob("*.md")
        for _, target in markdown.local_links(markdown.read(page))
    }
    folders = [file for file in linked if file.is_dir() and source_page_name(file)]
    file_type = type(next(iter(files)))
    for file in sorted(linked.union(*map(files_of, folders))):
        if name := source_page_name(file):
            page = Path(source_pages.name, name)
            page.parent.mkdir(exist_ok=True)
            page.write_text(source_page(file), "utf-8")
            files.append(file_type(name, source_pages.name, config["site_dir"], False))


def adapt_line(text: str, page: Path) -> str:
    def to_source_page(target: str) -> str:
        name = source_page_name(markdown.follow(page, target)[0])
        return os.path.relpath(BOOK / name, page.parent) if name else target

    figure = FIGURE.fullmatch(text)
    if figure and (page.parent / f"{figure[2]}.steps.json").exists():
        title, address = html.escape(figure[1]), html.escape(figure[2])
        return f'<iframe class="timeline" title="{title}" src="{address}.html"></iframe>'
    text = re.sub(r"^<details\b", '<details markdown="1"', text)
    return markdown.rewrite_links(text, to_source_page)


def on_page_markdown(text: str, page: Any, **_: Any) -> str:
    file = Path(page.file.abs_src_path)
    if not file.is_relative_to(BOOK):
        return text
    adapted: list[str] = []
    in_list = False
    for line in markdown.lines(text):
        item = not line.code and bool(LIST_ITEM.match(line.text))
        if item and not in_list:
            adapted.append("")  # a Git host lets a list follow a paragraph at once; MkDocs does not
        in_list = item or (in_list and bool(line.text))
        adapted.append(line.text if line.code else adapt_line(line.text, file))
    return "\n".join(adapted)


def write_timeline_pages(site: Path) -> None:
    """Only a timeline's data is committed; the page around it is that of --timeline FILE.html."""
    for steps in BOOK.glob("figures/*.steps.json"):
        parts = markdown.read(TIMELINE_PAGE / "page.html").split("@@")
        own = {"data": markdown.read(steps), "figure": ""}
        parts[1::2] = [
            own[name] if name in own else markdown.read(TIMELINE_PAGE / name)
            for name in parts[1::2]
        ]
        page = site / "figures" / steps.name.replace(".steps.json", ".html")
        page.write_text("".join(parts), "utf-8")


def write_offline_search(site: Path) -> None:
    """See theme/assets/book.js."""
    index = json.loads(markdown.read(site / "search/search_index.json"))
    index["docs"] = [doc for doc in index["docs"] if not doc["location"].startswith("source/")]
    worker = markdown.read(next(site.glob("assets/javascripts/workers/search.*.js")))
    data = json.dumps({"index": index, "worker": worker})
    (site / "search/offline.js").write_text(f"window.weftSearch = {data};\n", "utf-8")


def on_post_build(config: Any) -> None:
    write_timeline_pages(Path(config["site_dir"]))
    write_offline_search(Path(config["site_dir"]))
