"""Runs the sessions in the manual, and checks that they print what it shows.

A `text` block after a line that ends in "`NAME`:" is the file NAME. In a `console`
block each `$ ` line is a command, and the lines up to the next are its output.
"""

import os
import re
import subprocess
from pathlib import Path

from harness import XLIT, CommandTest

PAGES = [Path(page).absolute() for page in ("README.md", "docs/command.md", "docs/printing.md")]
FILE = re.compile(r"`([\w.]+)`:\n\n```text\n(.*?)```", re.S)
SESSION = re.compile(r"```console\n(.*?)```", re.S)


class DocsTest(CommandTest):
    def test_sessions_print_what_is_shown(self):
        environment = {**os.environ, "PATH": f"{Path(XLIT).parent}:{os.environ['PATH']}"}
        for page in PAGES:
            text = page.read_text()
            for name, contents in FILE.findall(text):
                self.write(name, contents)
            steps = re.split(r"^\$ ", "".join(SESSION.findall(text)), flags=re.M)[1:]
            self.assertTrue(steps, page)
            for step in steps:
                command, _, shown = step.partition("\n")
                with self.subTest(page=page.name, command=command):
                    result = subprocess.run(
                        f"{command} 2>&1", shell=True, env=environment, capture_output=True
                    )
                    self.assertEqual(result.stdout.decode().rstrip("\n"), shown.rstrip("\n"))
