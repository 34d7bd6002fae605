"""info, print, convert, shape and plot on the basic formats."""

import gzip
import json
import struct
from pathlib import Path

from harness import CommandTest

TEXT = "f32[2,2]\n(0, 0): 1.5\n(0, 1): -2\n(1, 0): nan\n(1, 1): 700\n"
RAW = struct.pack("<4f", 1.5, -2, float("nan"), 700)


class BasicsTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("m.txt", TEXT)

    def test_info_lists_name_shape_and_size(self):
        self.assertRegex(self.xlit("info", "m.txt"), r"\nm.txt +f32\[2,2\] +16 B\n")

    def test_info_gives_statistics_as_json(self):
        (row,) = json.loads(self.xlit("info", "m.txt", "--json", "--stats"))
        self.assertEqual(
            [row[key] for key in ("name", "shape", "min", "max", "nan_count")],
            ["", "f32[2,2]", -2, 700, 1],
        )

    def test_print_defaults_to_numpy_under_name_and_shape(self):
        self.assertEqual(
            self.xlit("print", "m.txt"), "m.txt: f32[2,2]\n[[  1.5  -2. ]\n [  nan 700. ]]\n"
        )

    def test_exact_styles_are_bare(self):
        self.assertEqual(self.xlit("print", "m.txt", "--style", "indexed"), TEXT)
        self.assertEqual(
            self.xlit("print", "m.txt", "--style=xla", "--slice", "-:0,1"),
            "f32[2,1] {\n  {1.5},\n  {nan}\n}\n",
        )
        self.assertEqual(
            self.xlit("print", "m.txt", "--style=grid", "--element-delim", r"\t", "--no-align"),
            "1.5\t-2\t\nnan\t700\t\n\n",
        )

    def test_print_refuses_a_flag_that_does_not_apply(self):
        for flags, message in {
            "--style xla --edge-items 1": "--edge-items: applies only with --style numpy",
            "--style grid --suppress": "--suppress: applies only with --style numpy",
            "--style indexed --precision 2": "--precision: applies only with --style numpy or grid",
            "--title T": "--title: applies only with --style grid",
            "--no-align": "--no-align: applies only with --style grid",
            "--style grid --limit 9": "--limit: applies only with --style grid and --title",
            "--style grid --title T --threshold 1": "--threshold: applies only without --title",
        }.items():
            with self.subTest(flags):
                self.assertIn(message, self.refusal("print", "m.txt", *flags.split()))

    def test_print_of_a_corner_names_the_flag_for_the_rest(self):
        args = ("print", "m.txt", "--style=indexed", "--threshold=1")
        self.assertIn("of f32[2,2]; --all shows everything\n", self.xlit(*args))
        self.assertEqual(self.xlit(*args, "--all"), TEXT)

    def test_option_does_not_take_a_flag_as_its_value(self):
        for rest in (("--json",), ("--rel", "1")):
            message = self.refusal("diff", "m.txt", "m.txt", "--html", *rest)
            self.assertIn(f"write --html={rest[0]} if", message)
            self.assertFalse(Path(rest[0]).exists())

    def test_value_that_starts_with_dashes_can_be_given(self):
        grid = ("print", "m.txt", "--style=grid")
        self.assertRegex(self.xlit(*grid, "--title=--a=b"), "^--a=b:")
        self.assertRegex(self.xlit(*grid, "--title", " --a"), "^ --a:")
        self.write("--a=--b", TEXT)
        self.assertEqual(self.xlit("print", "--style=indexed", "--", "--a=--b"), TEXT)

    def test_values_pass_through_each_basic_format(self):
        self.xlit("convert", "m.txt", "m.pb")
        self.xlit("convert", "m.pb", "m.pbtxt")
        self.xlit("convert", "m.pbtxt", "m.raw")
        self.assertEqual(Path("m.raw").read_bytes(), RAW)
        self.assertEqual(self.xlit("convert", "m.raw", "-", "--shape", "F32[2,2]"), TEXT)

    def test_standard_streams_and_gzip(self):
        result = self.run_xlit("convert", "-", "-", "--to=raw", stdin=gzip.compress(TEXT.encode()))
        self.assertEqual(result.stdout, RAW)
        self.xlit("convert", "m.txt", "m.txt.gz")
        self.assertEqual(gzip.decompress(Path("m.txt.gz").read_bytes()).decode(), TEXT)

    def test_type_refuses_a_value_without_a_place_unless_lossy(self):
        args = ("convert", "m.txt", "-", "--type", "f8e4m3fn")
        self.assertIn("no place for the 700 at (1, 1)", self.refusal(*args))
        self.assertIn("(1, 1): nan", self.xlit(*args, "--lossy"))

    def test_layout_is_kept_or_refused(self):
        self.xlit("convert", "m.txt", "m.pb", "--layout", "0,1")
        self.assertIn("f32[2,2]{0,1}", self.xlit("info", "m.pb"))
        self.assertIn("cannot keep", self.refusal("convert", "m.txt", "-", "--layout=0,1"))

    def test_missing_cells_need_a_fill_value(self):
        self.write("gap.txt", "s8[2]\n(1): 5\n")
        self.assertIn("gap.txt: 1 of 2 cells is missing", self.refusal("print", "gap.txt"))
        self.assertIn("[-1  5]", self.xlit("print", "gap.txt", "--fill", "-1"))

    def test_microsoft_infinity_is_not_a_one_and_a_comment(self):
        for value in ("1.#INF", "-1.#IND00", "1.#QNAN # why", "1.#J"):
            self.write("ms.txt", f"f32[1]\n(0): {value}\n")
            self.assertRegex(self.refusal("print", "ms.txt"), "^ms.txt:2: .*write inf or nan")
        self.write("one.txt", "f32[2]\n(0): 1.# One\n(1): 1#One\n")
        self.assertIn("[1. 1.]", self.xlit("print", "one.txt"))

    def test_a_narrow_value_out_of_range_in_a_proto_gives_a_warning(self):
        proto = 'shape { element_type: S4 layout {} } s4s: "%s"'
        for byte in (r"\x0f", r"\xff"):
            self.assertIn("-1", self.xlit("print", self.write("n.pbtxt", proto % byte)))
        result = self.run_xlit("print", self.write("n.pbtxt", proto % r"\x7f"))
        self.assertIn("n.pbtxt: a value is outside the range", result.stderr)

    def test_a_raw_file_needs_a_shape_of_known_size(self):
        message = self.refusal("print", self.write("m.raw", RAW), "--shape", "f32[?]")
        self.assertRegex(message, r"^m.raw: f32\[\?\].* known size")

    def test_shape_locates_an_index(self):
        self.assertIn("at byte 20", self.xlit("shape", "f32[2,3]", "--index", "1,2"))

    def test_plot_writes_a_png_and_nothing_else(self):
        self.xlit("plot", "m.txt", "m.png", "--histogram")
        self.assertEqual(Path("m.png").read_bytes()[:4], b"\x89PNG")
        self.assertIn(".png", self.refusal("plot", "m.txt", "m.txt"))

    def test_help_shows_examples(self):
        for args in ([], ["info"], ["print"], ["convert"], ["shape"], ["plot"]):
            self.assertRegex(self.xlit(*args, "--help"), rf"Examples:\n  xlit {''.join(args)}")
        self.assertRegex(self.xlit("--version"), r"^xlit \d+\.\d+\.\d+\n$")

    def test_a_usage_error_names_the_mistake(self):
        diff = ("diff", "m.txt", "m.txt")
        for args, cause in (
            (("prnt", "m.txt"), '"prnt" is not one of the subcommands'),
            ((*diff, "--tol", "3"), 'unexpected argument "--tol"'),
            ((*diff, "--rel", "1%"), '--rel: "1%" is not a number'),
            ((*diff, "--expected-shape", "foo"), "^--expected-shape:"),
            ((*diff, "--shape", "foo"), "^--shape:"),
        ):
            with self.subTest(args):
                self.assertRegex(self.refusal(*args), cause)

    def test_bad_arguments_get_one_line(self):
        self.assertIn("subcommand", self.refusal())
        self.assertIn("OUT", self.refusal("convert", "m.txt"))
        self.assertIn("--colour", self.refusal("print", "m.txt", "--colour"))
        self.assertIn("one of numpy", self.refusal("print", "m.txt", "--style", "fancy"))
        self.assertIn("nowhere.txt: cannot open", self.refusal("info", "nowhere.txt"))
