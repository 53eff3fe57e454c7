import contextlib
import io
import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from weftbook.command import main

# Stands in for ./weft: logs its arguments, and prints the file `says`.
WEFT = """#!/bin/sh
root={root}
echo "$*" >> "$root/calls"
case $* in
  *broken*) echo "no such thing" >&2; exit 2 ;;
  *--timeline*)
    printf '<noscript>%s</noscript><script id="data" type="application/json">1</script>' \
      "$(cat "$root/says")" > timeline.html ;;
esac
cat "$root/says"
"""


class Fill(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.page = self.root / "book/01_a.md"
        self.program("weft")
        self.write("says", "Hello\nWorld\n")

    def write(self, name, text):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def program(self, name):
        self.write(name, WEFT.format(root=self.root)).chmod(0o755)

    def tool(self, *arguments):
        with (
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.redirect_stderr(io.StringIO()) as err,
        ):
            status = main(list(arguments), self.root)
        self.said = err.getvalue()
        return status

    def fill(self, text, *arguments):
        self.write(self.page, text)
        self.assertEqual(self.tool(*arguments), 0, self.said)
        self.assertEqual(self.tool("--check", *arguments), 0, self.said)
        return self.page.read_text()

    def calls(self):
        return (self.root / "calls").read_text().splitlines()

    def test_a_listing_is_stale_once_its_source_changes(self):
        self.write("a.cpp", "int f() { return 1; }\n")
        filled = self.fill('Before\n\n<!-- listing a.cpp f fold="`f` <b>" -->\n\nAfter\n')
        self.assertIn("<summary><code>f</code> &lt;b&gt;</summary>\n\n```cpp\nint f()", filled)
        self.write("a.cpp", "int f() { return 2; }\n")
        self.assertEqual(self.tool("--check"), 1)
        self.assertIn("01_a.md:3: this listing is stale", self.said)
        self.assertEqual(self.page.read_text(), filled)
        self.assertEqual(self.fill(filled), filled.replace("return 1", "return 2"))

    def test_each_kind_of_output_allows_only_its_own_changes(self):
        changes = ["a 1.2 s █\nb   1,024 KiB", "b 3 MiB\na 9 ms ███", "c"]
        for kind, expected in {
            "exact": [1, 1, 1],
            "measured": [0, 1, 1],
            "unordered": [0, 0, 1],
            "racy": [0, 0, 0],
        }.items():
            self.write("says", "a 9 ms ███\nb 3 MiB")
            self.fill(f"<!-- output kind={kind} ./weft run 01 -->\n")
            for change, status in zip(changes, expected):
                with self.subTest(kind=kind, change=change):
                    self.write("says", change)
                    self.assertEqual(self.tool("--check"), status)

    def test_a_measurement_stays_until_it_is_refreshed(self):
        self.write("says", "5 ms")
        filled = self.fill("<!-- output kind=measured ./weft run 01 -->\n")
        self.write("says", "7 ms")
        self.assertEqual(self.fill(filled), filled)
        self.tool("--refresh")
        self.assertIn("7 ms", self.page.read_text())

    def test_a_command_runs_once_however_often_it_is_shown(self):
        twice = "<!-- output ./weft run 01 -->\n<!-- output lines=2- ./weft run 01 -->\n"
        self.write(self.page, twice)
        self.tool()
        self.assertEqual(self.calls(), ["run 01"])
        self.assertIn("$ ./weft run 01\n...\nWorld\n```", self.page.read_text())

    def test_a_failing_command_is_a_fault_unless_it_is_expected(self):
        self.write(self.page, "<!-- output ./weft broken -->\n")
        self.assertEqual(self.tool(), 1)
        self.assertIn("no such thing", self.said)
        self.assertIn(
            "no such thing", self.fill("<!-- output status=2 stderr=yes ./weft broken -->")
        )

    def test_a_build_folder_stands_in_for_weft(self):
        self.program("build/bin/demo_06")
        self.fill("<!-- output ./weft run 06 x -->\n", "--build", str(self.root / "build"))
        self.assertEqual(set(self.calls()), {"x"})

    def test_typed_commands_are_run_only_where_that_is_harmless(self):
        self.fill(
            "```sh\n./weft run 01  # first\n./weft reset 05.1\n./weft compare FILE\n```\n"
            "<!-- not run -->\n```\n$ ./weft download --input mine.txt\n```\n"
        )
        self.assertEqual(
            self.calls(), ["run 01", "reset --help", "compare --help", "download --help"]
        )
        self.write(self.page, "```\n./weft run broken\n```\n")
        self.assertEqual(self.tool("--check"), 1)

    def test_a_sample_is_listed_and_run(self):
        self.write("book/samples/a.py", "print(6 * 7, '```')\n")
        filled = self.fill("<!-- sample book/samples/a.py -->\n")
        self.assertIn("````python\nprint(6 * 7", filled)
        self.assertIn("$ python3 book/samples/a.py\n42 ```\n````", filled)

    def test_a_missing_program_is_skipped_by_name(self):
        self.write(self.page, "<!-- output needs=no-such-tool ./weft run 01 -->\n")
        for no_skip, status in (("", 0), ("1", 1)):
            with mock.patch.dict(os.environ, WEFT_NO_SKIP=no_skip):
                self.assertEqual(self.tool("--check"), status)
            self.assertIn("needs no-such-tool", self.said)

    def test_a_figure_is_stale_when_an_exact_run_draws_another(self):
        for kind, status in (("exact", 1), ("racy", 0)):
            self.write("says", "<svg/>")
            self.fill(f'<!-- timeline t kind={kind} caption="A." ./weft run 01 -->\n')
            self.assertEqual((self.root / "book/figures/t.svg").read_text(), "<svg/>")
            self.write("says", "<svg></svg>")
            self.assertEqual(self.tool("--check"), status)

    def test_links_and_anchors_must_lead_somewhere(self):
        self.write("book/b.md", "## The `Loop`, again\n```\n# code\n```\n")
        self.fill("[a](b.md#the-loop-again) [w](../weft) `[c](no.md)` [d](https://example.org)\n")
        for target in ("c.md", "b.md#code", "#nowhere", "../weft#L3", "../.."):
            with self.subTest(target):
                self.write(self.page, f"\n[a]({target})\n")
                self.assertEqual(self.tool("--check"), 1)
                self.assertIn(f"01_a.md:2: the link to {target}", self.said)

    def test_a_page_with_a_mistake_is_left_as_it_was(self):
        for text in (
            "<!-- output ./weft run 01 -->\n<!-- generated -->\nProse\n",
            "<!-- output ./weft run 01 -->\nProse\n<!-- end -->\n",
            "<!-- output knid=racy ./weft run 01 -->\n",
            '<!-- output fold="open ./weft run 01 -->\n',
            "<!-- listing nowhere.cpp -->\n",
        ):
            with self.subTest(text):
                self.write(self.page, text)
                self.assertEqual(self.tool(), 1)
                self.assertEqual(self.page.read_text(), text)

    def test_a_page_saved_on_windows_fills_like_any_other(self):
        clean = self.fill("<!-- output ./weft run 01 -->\nProse\n")
        self.assertEqual(
            self.fill("\ufeff<!-- output ./weft run 01 --> \r\nProse\r\n").split(), clean.split()
        )
