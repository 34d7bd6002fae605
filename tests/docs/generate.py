"""Writes a GoogleTest for each C++ example: generate.py OUT.cc PAGE_OR_HEADER...

Examples share one source file, since each file costs seconds to compile.
"""

import json
import re
import sys
from pathlib import Path

from blocks import block_of_header, blocks_of_page

INCLUDE = re.compile(r"^#include .*", re.M)
TEST = re.compile(r"^TEST\(.*\) \{$", re.M)
# A comment that is no sentence gives the value of its statement.
RESULT = re.compile(r"^( *)(\S.*); +// (.*[^.\n])$", re.M)
DECLARATION = re.compile(r"[\w:<>, *&]+ (\w+) = ")


def suite_name(path):
    return re.sub(r"\W", "_", path)


def with_check(match):
    indent, statement, shown = match.groups()
    declared = DECLARATION.match(statement)
    before, value = (f"{statement}; ", declared[1]) if declared else ("", statement)
    expected = json.dumps(shown.removeprefix('"').removesuffix('"'))
    return f"{indent}{before}EXPECT_THAT(::xla::docs::Spellings({value}), Contains({expected}));"


def call_of(block):
    """The statement that runs `block`. Its lines keep their numbers, for messages."""
    body = RESULT.sub(with_check, TEST.sub("{", INCLUDE.sub("", block.text)))
    example = (
        f'[&]() -> absl::Status {{\n#line {block.line} "{block.path}"\n'
        f"{body}return absl::OkStatus(); }}"
    )
    if "aborts" in block.marks:
        return f"::xla::docs::ExpectAbort({example}, {json.dumps(block.output.strip())});"
    if block.text.startswith("return "):
        return f"::xla::docs::ExpectError({example});"
    output = "std::nullopt" if block.output is None else json.dumps(block.output)
    return f"::xla::docs::ExpectSuccess({example}, {output});"


def source_of(paths):
    headers = [path for path in paths if path.endswith(".h")]
    pages = [path for path in paths if path.endswith(".md")]
    in_pages = [block for page in pages for block in blocks_of_page(page) if block.is_compiled]
    lines = [line for block in in_pages for line in INCLUDE.findall(block.text)]
    lines += [f'#include "{path}"' for path in [*headers, "tests/docs/surroundings.h"]]
    lines += ["using ::testing::Contains;"]
    for block in in_pages:
        lines += [f"TEST({suite_name(block.path)}, Line{block.line}) {{ {call_of(block)} }}"]
    lines += ["namespace xla::docs {"]
    for block in filter(None, map(block_of_header, headers)):
        lines += [f"TEST_F(HeaderTest, {suite_name(block.path)}) {{ {call_of(block)} }}"]
    return "\n".join([*lines, "}", ""])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(source_of(sys.argv[2:]))
