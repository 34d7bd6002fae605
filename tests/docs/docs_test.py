"""Checks every fenced block of the manual. docs/development.md says how to mark one."""

import contextlib
import functools
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import stage
from blocks import blocks_of_page
from generate import suite_name
from harness import XLIT, CommandTest

ROOT = Path.cwd()
PAGES = ["README.md", *sorted(map(str, Path("docs").glob("*.md")))]
VERBS = re.findall(r"^  ([a-z-]+)\) ", Path("run").read_text(), re.M)
# What readers replace with their own.
PLACEHOLDER = re.compile(r"/path/to/xlit|~/\.local|COMMIT|HASH|TARGET")


@functools.cache
def staged_files():
    folder = tempfile.TemporaryDirectory(dir=os.environ.get("TEST_TMPDIR"))
    with contextlib.chdir(folder.name):
        stage.make_files()
    return folder


def squeezed(text):
    """Without spaces, comments, quotes and the commas that end a list."""
    text = re.sub(r"(^|\s)(#|//) .*", "", text, flags=re.M)
    return re.sub(r",(?=[])])", "", re.sub(r'\s|"|\\n', "", text))


def shell(command):
    """The exit code, and all that was printed."""
    environment = {**os.environ, "PATH": f"{Path(XLIT).parent}:{os.environ['PATH']}"}
    environment.pop("XML_OUTPUT_FILE", None)
    result = subprocess.run(
        ["bash", "-c", f"exec 2>&1; {command}"], env=environment, stdout=subprocess.PIPE
    )
    return result.returncode, result.stdout.decode()


def steps_of(session):
    """Each command of a console block, with the lines that follow it."""
    return re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", session, re.M)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class DocsTest(CommandTest):
    maxDiff = None

    def setUp(self):
        super().setUp()
        shutil.copytree(staged_files().name, ".", dirs_exist_ok=True)
        for folder in ("examples", "tests"):
            Path(folder).symlink_to(ROOT / folder)

    def check_excerpt(self, block):
        source = squeezed(
            "\n".join((ROOT / path).read_text() for path in block.marks["from"].split(","))
        )
        for paragraph in block.text.split("\n\n"):
            pattern = ".{1,80}".join(map(re.escape, PLACEHOLDER.split(squeezed(paragraph))))
            self.assertTrue(re.search(pattern, source), f"not in its source:\n{paragraph}")

    def check_file(self, block):
        self.xlit("info", "--stats", self.write(block.marks["file"], block.text))

    def check_session(self, block):
        self.assertTrue(block.text.startswith("$ "))
        for command, shown in steps_of(block.text):
            code, printed = shell(command)
            self.assertEqual(printed.rstrip("\n"), shown.rstrip("\n"), command)
            self.assertTrue(code == 0 or shown, command)

    def check_calls_of_run(self, block):
        """Only `./run xlit` is run: the other calls start Bazel, which is running this test."""
        for line in block.text.splitlines():
            self.assertRegex(line, rf"^\./run ({'|'.join(VERBS)})( |$)")
            if line.startswith("./run xlit "):
                self.assertEqual(shell(line.removeprefix("./run "))[0], 0, line)
            for package, name in re.findall(r" //([\w/]+):(\w+)", line):
                self.assertIn(f'name = "{name}"', (ROOT / package / "BUILD").read_text())

    def check_compiled(self, test_filter):
        code, printed = shell(f"{ROOT}/tests/docs/examples --gtest_filter='{test_filter}'")
        self.assertEqual(code, 0, printed)
        self.assertRegex(printed, r"\[  PASSED  \] [1-9]")

    def check_block(self, block):
        if "from" in block.marks:
            self.check_excerpt(block)
        if "file" in block.marks:
            self.check_file(block)
        elif block.is_compiled:
            self.check_compiled(f"{suite_name(block.path)}.Line{block.line}")
        elif block.language == "console":
            self.check_session(block)
        elif "from" not in block.marks:
            self.assertEqual(block.language, "sh", "nothing checks this block")
            self.check_calls_of_run(block)

    def check_page(self, page):
        text = (ROOT / page).read_text()
        for block in blocks_of_page(page, text):
            with self.subTest(block=str(block)):
                self.check_block(block)
        for target, anchor in re.findall(r"\]\(((?:docs/)?[\w-]+\.md)?(?:#([\w-]+))?\)", text):
            anchors = anchors_of((ROOT / page).parent / target if target else ROOT / page)
            self.assertIn(anchor, ["", *anchors], f"{page} links to {target}")

    def test_examples_in_public_headers(self):
        self.check_compiled("HeaderTest.*")

    def test_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"]({page})", (ROOT / "README.md").read_text())

    def test_wrong_and_unchecked_blocks_fail(self):
        for page in (
            "```\nunmarked\n```",
            "```text output\nof nothing\n```",
            "```sh\nxlit info model.npz\n```",
            "```sh\n./run no-such-verb\n```",
            "```console\n$ xlit --version\nxlit 0\n```",
            "```console\n$ false\n```",
            "```text file=cut.txt\nf32[2]\n(0): 1\n```",
            "```text from=examples/cube.txt\nf32[3,2,1]\n```",
            "```cpp\nnever_compiled();\n```",
        ):
            [block] = blocks_of_page("page.md", page)
            with self.subTest(page=page), self.assertRaises(AssertionError):
                self.check_block(block)


for path in PAGES:
    setattr(
        DocsTest, f"test_{suite_name(path)}", functools.partialmethod(DocsTest.check_page, path)
    )
