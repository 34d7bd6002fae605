"""Finds the examples in a Markdown page, and in the comment that opens a header."""

import re
from dataclasses import dataclass, field
from pathlib import Path

FENCE = re.compile(r"^( *)(```+|~~~+)(.*)\n((?:.*\n)*?)\1\2$", re.M)


@dataclass
class Block:
    """A fenced block. The words after its language are `marks`, as in `from=BUILD`."""

    path: str
    line: int  # Of the first line of `text`.
    language: str
    text: str
    marks: dict[str, str] = field(default_factory=dict)
    output: str | None = None  # What the page shows a C++ block to print.

    def __str__(self):
        return f"{self.path}:{self.line}"

    @property
    def is_compiled(self):
        return self.language == "cpp" and "from" not in self.marks


def blocks_of_page(path, text=None):
    """The blocks of a page. One marked `output` becomes part of the C++ block before it."""
    text = Path(path).read_text() if text is None else text
    blocks = []
    for match in FENCE.finditer(text):
        language, *words = match[3].split() or [""]
        marks = dict(word.partition("=")[::2] for word in words)
        if "output" in marks and blocks and blocks[-1].is_compiled and not blocks[-1].output:
            blocks[-1].output = match[4]
        else:
            line = text.count("\n", 0, match.start(4)) + 1
            blocks.append(Block(path, line, language, match[4], marks))
    return blocks


def block_of_header(path):
    """The indented paragraphs that have statements, as one block; None if there are none.

    If they print, the indented paragraph that follows is their output.
    """
    comment = re.match(r"(//.*\n)*", Path(path).read_text())[0]
    block = None
    for match in re.finditer(r"(^//   .*\n)+", comment, re.M):
        text = re.sub(r"^//   ", "", match[0], flags=re.M)
        if re.search(r";( +//.*)?$", text, re.M):
            line = comment.count("\n", 0, match.start()) + 1
            block = block or Block(path, line, "cpp", "")
            block.text += text
        elif block and "std::cout" in block.text:
            block.output = text
    return block
