"""Text as editors and other systems save it reads as the clean file does, or the cause is named."""

import codecs
import json
import os
from pathlib import Path

import samples
from harness import CommandTest

EXPECTED = samples.text()["in.txt"].decode()
VALUES = "{{1.5, -2, 3}, {4.25, 5, 6}}"
FLOATS = "".join(f"float_val: {value}\n" for value in samples.VALUES)
# A comment that swallowed the lines below it would leave a valid tensor of zeros.
TENSOR = "dtype: DT_FLOAT\ntensor_shape { dim { size: 2 } dim { size: 3 } }\n# café\n" + FLOATS

# The name of the file, its format, and its text.
PROTOS = (
    ("a.pbtxt", "pbtxt", "# café\n" + samples.pbtxt()["in.pbtxt"].decode()),
    ("tensor", "tensor_proto", TENSOR),
    ("summary", "summary", f'value {{\ntag: "x"\ntensor {{\n{TENSOR}}}\n}}\n'),
    ("checkpoint", "checkpoint", '# café\nmodel_checkpoint_path: "in"\n'),
)
OWN = (
    ("a.txt", "text", "# café\n" + EXPECTED),
    ("a.hlo", "hlo", f"// café\nf32[2,3]\n{VALUES}\n"),
    ("m.hlo", "hlo", f"HloModule m\nENTRY e {{\n// café\nc = f32[2,3] constant({VALUES})\n}}\n"),
)
INDEX = (
    "a.safetensors.index.json",
    "safetensors_index",
    '{\n"metadata": {"note": "café"},\n"weight_map": {"x": "in.safetensors"}\n}\n',
)
ALL = (*OWN, *PROTOS, INDEX)
WIDE = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")


class SavedFilesTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write_sample(samples.safetensors)
        self.write_sample(samples.checkpoint)

    def assert_same(self, files, change, **options):
        for name, form, text in files:
            with self.subTest(name, start=change(text)[:24]):
                args = ("convert", self.write(name, change(text)), "-", "--from", form)
                self.assertEqual(self.xlit(*args, **options), EXPECTED)

    def assert_refused(self, files, change, cause):
        for name, form, text in files:
            with self.subTest(name, start=change(text)[:24]):
                args = ("convert", self.write(name, change(text)), "-", "--from", form)
                self.assertRegex(self.refusal(*args), f"^{name}:.*({cause})")

    def test_byte_order_marks(self):
        for encoding in ("utf-8", *WIDE):
            self.assert_same(ALL, lambda text, e=encoding: ("\ufeff" + text).encode(e))

    def test_wide_text_without_a_mark_is_named(self):
        for encoding in WIDE:
            self.assert_refused(ALL, lambda text, e=encoding: text.encode(e), "byte-order mark")

    def test_wide_text_cut_within_a_character(self):
        self.assert_refused(ALL, lambda text: text.encode("utf-16")[:-1], "UTF-16")

    def test_latin_1_does_no_harm_in_a_comment(self):
        self.assert_same((*OWN, *PROTOS), lambda text: text.encode("latin-1"))

    def test_latin_1_in_json_is_named(self):
        self.assert_refused([INDEX], lambda text: text.encode("latin-1"), "line 2.*UTF-8")

    def test_line_ends(self):
        for end in ("\r\n", "\r", "\r\r\n"):
            self.assert_same(ALL, lambda text, end=end: text.replace("\n", end))
        self.assert_same(ALL, str.rstrip)

    def test_an_error_has_the_same_line_whatever_ends_it(self):
        for end in ("\n", "\r\n", "\r"):
            self.write("a.pbtxt", end.join(["shape {}", "", "f32s: x"]))
            self.assertRegex(self.refusal("info", "a.pbtxt"), "^a.pbtxt:3: ")

    def test_whitespace(self):
        self.assert_same(ALL, lambda text: "\n \n" + text.replace("\n", " \t\n\n  "))
        self.assert_same(ALL, lambda text: text.replace(" ", "\t"))

    def test_no_break_spaces_are_spaces_or_are_named(self):
        self.assert_same(OWN, lambda text: text.replace(" ", "\u00a0"))
        self.assert_refused(PROTOS, lambda text: text.replace(": ", ":\u00a0"), "no-break space")

    def test_typographic_quotes_are_named(self):
        self.assert_refused(PROTOS[2:], lambda text: text.replace('"', "\u201c"), "typographic")

    def test_title_lines(self):
        self.assert_same(OWN, lambda text: "Weights of run 7\n\n" + text)
        self.assert_refused(PROTOS, lambda text: "Weights of run 7\n\n" + text, "1: .*Weights")
        self.assert_refused([INDEX], lambda text: "Weights of run 7\n\n" + text, "line 1")

    def test_letter_case(self):
        self.assert_same(OWN, lambda text: text.replace("f32", "F32"))
        self.assert_refused(PROTOS[:3], str.lower, '"f32"|"dt_float"')
        self.assert_refused([INDEX], str.upper, "no weight_map")

    def test_endings_in_capitals(self):
        for name, _, text in (*OWN, PROTOS[0], INDEX):
            with self.subTest(name):
                self.assertEqual(
                    self.xlit("convert", self.write(name.upper(), text), "-"), EXPECTED
                )

    def test_decimal_comma_is_never_read_as_two_numbers(self):
        cause = "comma|Expected identifier|f32s has 7|after the 3 items"
        self.assert_refused((*OWN, *PROTOS[:3]), lambda text: text.replace("1.5", "1,5"), cause)

    def test_the_locale_of_the_user_changes_nothing(self):
        self.assert_same(ALL, str, env={**os.environ, "LC_ALL": "de_DE.UTF-8"})

    def mesh(self, config):
        vertices = self.write_sample(samples.npy)[0]
        return ("tensorboard", "mesh", "-", "--tag=t", "--vertices", vertices, "--config", config)

    def test_mesh_config_from_a_saved_file(self):
        config = {"camera": {"fov": 75.5}}
        saved = codecs.BOM_UTF8.decode() + json.dumps(config, indent="\t").replace("\n", "\r\n")
        self.assertEqual(self.xlit(*self.mesh(saved)), self.xlit(*self.mesh(json.dumps(config))))

    def test_bad_mesh_config_names_the_place_and_the_cause(self):
        self.assertRegex(self.refusal(*self.mesh('{\n"fov": 75,\n}')), "line 3.*unexpected '}'")
        self.assertRegex(self.refusal(*self.mesh('{"fov": 75,5}')), "line 1.*unexpected number")

    def test_checkpoint_list_from_another_machine(self):
        for path in ("/home/user/run/in", r"C:\\runs\\in", "../elsewhere/in"):
            self.write("checkpoint", f'model_checkpoint_path: "{path}"\n')
            self.assertEqual(self.xlit("convert", Path.cwd(), "-"), EXPECTED)

    def test_an_array_in_a_file_named_checkpoint_is_still_an_array(self):
        self.write("checkpoint", EXPECTED)
        self.assertEqual(self.xlit("convert", "checkpoint", "-"), EXPECTED)
