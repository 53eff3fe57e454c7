import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = """# Zebra

See [the source](../a.cpp).

<details>
<summary>Answer</summary>

**Bold**

</details>

![A run](figures/run.svg)
"""


@unittest.skipUnless(shutil.which("mkdocs") or os.environ.get("WEFT_NO_SKIP"), "needs mkdocs")
class Site(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for folder in ("common/book", "common/timeline/page"):
            shutil.copytree(ROOT / folder, self.root / folder)
        shutil.copy(ROOT / "mkdocs.yml", self.root)
        (self.root / "book/figures").mkdir(parents=True)
        for name, text in {
            "a.cpp": "int marvel;",
            "book/index.md": "# Front",
            "book/01_zebra.md": PAGE,
            "book/figures/run.svg": "<svg/>",
            "book/figures/run.steps.json": '["the steps"]',
        }.items():
            (self.root / name).write_text(text)

    def build(self, folder):
        command = [self.root / "common/book/build_site", self.root / folder]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def test_the_site_has_sources_folds_timelines_and_search_without_a_network(self):
        built = self.build("site")
        self.assertEqual(built.returncode, 0, built.stderr)
        site = self.root / "site"
        page = (site / "01_zebra.html").read_text()
        self.assertIn('href="01_zebra.html"', (site / "index.html").read_text())
        self.assertRegex(page, r"(?s)<details>.*<strong>Bold</strong>.*</details>")
        self.assertIn("marvel", (site / re.search(r'href="(.*?)">the source', page)[1]).read_text())
        frame = re.search(r'<iframe [^>]*src="(.*?)"', page)[1]
        self.assertRegex((site / frame).read_text(), r'(?s)\["the steps"\].*class Player')
        self.assertIn("Zebra", (site / "search/offline.js").read_text())
        self.assertNotRegex(page, r'(src|href)="(https?:)?//')

    def test_a_folder_of_other_files_is_not_emptied(self):
        self.assertEqual(self.build("book").returncode, 2)
        self.assertEqual((self.root / "book/01_zebra.md").read_text(), PAGE)
