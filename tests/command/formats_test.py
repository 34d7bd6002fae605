"""What holds across all formats: the manual's table of types."""

import re
from pathlib import Path

from harness import CommandTest

MANUAL = Path("docs/formats.md").read_text()
READ_ONLY = {"snapshot"}


def cells(line):
    return [re.findall(r"\w+", cell) for cell in line.strip("|").split("|")]


def table_of_types():
    """Yields each element type and format, and whether the manual says that it fits."""
    section = MANUAL.split("## Formats against element types")[1].split("##")[0]
    heading, _, *rows = section.strip().splitlines()
    for row in rows:
        types, *verdicts = cells(row)
        for formats, verdict in zip(cells(heading)[1:], verdicts, strict=True):
            yield from ((t, f, verdict != ["no"]) for t in types for f in formats)


class FormatsTest(CommandTest):
    def test_each_type_survives_or_is_refused_as_the_manual_says(self):
        self.assertEqual(len({element_type for element_type, _, _ in table_of_types()}), 32)
        for element_type, name, fits in table_of_types():
            if name in READ_ONLY:
                continue
            with self.subTest(type=element_type, format=name):
                one = -1 if element_type == "s1" else 1
                self.write(
                    "in.txt", f"{element_type}[4]\n" + "".join(f"({i}): {one}\n" for i in range(4))
                )
                save = ("convert", "in.txt", f"out-{name}", "--to", name)
                if not fits:
                    self.assertIn("use a format that can", self.refusal(*save))
                    continue
                self.xlit(*save)
                load = (f"out-{name}", "-", "--from", name, "--shape", f"{element_type}[4]")
                self.assertEqual(self.xlit("convert", *load), self.xlit("convert", "in.txt", "-"))
