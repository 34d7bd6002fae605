"""xlit diff: flags, exit codes and outputs."""

import json
import struct
import zipfile
from pathlib import Path

import samples
from harness import CommandTest


class DiffTest(CommandTest):
    def vector(self, name, values, element_type="f32"):
        lines = [f"({i}): {value}\n" for i, value in enumerate(values)]
        return self.write(name, f"{element_type}[{len(values)}]\n" + "".join(lines))

    def archive(self, name, **vectors):
        for entry, values in vectors.items():
            self.xlit("convert", self.vector("entry.txt", values), f"{name}:{entry}")
        return name

    def entries(self, *args, code=1):
        report = json.loads(self.xlit("diff", *args, "--json", code=code), parse_constant=self.fail)
        self.assertEqual(report["equal"], code == 0)
        return report["entries"]

    def setUp(self):
        super().setUp()
        self.vector("a.txt", [1, 2, 4, 8])
        self.vector("b.txt", [1, 2, 4, 9])

    def test_an_array_that_cannot_be_unpacked_is_never_passed_over(self):
        array = samples.npy()["in.npy"]
        with zipfile.ZipFile("a.npz", "w") as archive:
            archive.writestr("x.npy", array)
            archive.writestr("y.npy", array)
            archive.filelist[1].compress_type = 98  # PPMd
        self.assertRegex(self.refusal("diff", "a.npz", "a.npz"), "^a.npz:y: .* compression method")
        self.assertRegex(self.refusal("convert", "a.npz", "b.npz"), "^a.npz:y: ")

    def test_equal_files_of_different_formats_and_types_give_0(self):
        self.xlit("convert", "a.txt", "a.pb", "--type", "bf16")
        self.assertEqual(
            self.xlit("diff", "a.txt", "a.pb"), "f32[4] vs bf16[4]: equal; tolerance: exact\n"
        )
        self.assertIn("the types differ", self.xlit("diff", "a.txt", "a.pb", "--bitwise", code=1))

    def test_different_values_or_shapes_give_1(self):
        self.assertIn("1 of 4 elements differs", self.xlit("diff", "a.txt", "b.txt", code=1))
        short = self.vector("short.txt", [1])
        self.assertIn("the shapes differ", self.xlit("diff", "a.txt", short, code=1))

    def test_each_tolerance_has_its_boundary(self):
        for flag, enough, too_little in [
            ("--abs", 1, 0.99),
            ("--rel", 0.125, 0.12),
            ("--atol", 1, 0.99),
            ("--rtol", 0.125, 0.12),
            ("--ulps", 2**20, 2**20 - 1),
            ("--outliers", 0.25, 0.24),
        ]:
            with self.subTest(flag):
                self.xlit("diff", "a.txt", "b.txt", flag, enough)
                self.xlit("diff", "a.txt", "b.txt", flag, too_little, code=1)

    def test_noise_passes_only_when_allowed(self):
        close = self.vector("close.txt", [1, 2.01, 4, 7.97])
        self.xlit("diff", "a.txt", close, "--allow-noise", code=1)
        told = ("a.txt", close, "--computed-in", "bf16")
        self.assertIn("only by rounding noise of bf16", self.xlit("diff", *told, code=1))
        self.assertIn("allowed as rounding noise", self.xlit("diff", *told, "--allow-noise"))
        self.assertIn("float", self.refusal("diff", "a.txt", close, "--computed-in", "s8"))

    def test_tolerances_by_name_take_the_words_of_the_flags(self):
        sides = self.archive("a.npz", x=[1], y=[1]), self.archive("b.npz", x=[2], y=[1.000001])
        self.xlit("diff", "--tolerance", "x:atol=0.5,rtol=0.5", *sides, code=1)
        self.xlit("diff", "--tolerance", "x:abs=1", "--tolerance", "y:by-type", *sides)
        self.xlit("diff", *sides, "--abs=1", "--tolerance=y:exact", code=1)
        for text in ("x", "x:", "x:rtol", "x:rtol=a", "x:bitwise=1", "x:only=x"):
            self.assertRegex(self.refusal("diff", *sides, "--tolerance", text), "^--tolerance: ")

    def test_other_names_pair_by_order_or_by_renaming(self):
        sides = self.archive("a.npz", w1=[1], w2=[2]), self.archive("b.npz", v_1=[1], v_2=[2])
        self.assertIn("nothing to compare", self.refusal("diff", *sides))
        self.assertIn("w2 = v_2", self.xlit("diff", *sides, "--pair", "order"))
        self.xlit("diff", "--rename", "v=w", "--rename", "_=", *sides)
        self.assertIn("neither", self.refusal("diff", *sides, "--pair", "size"))

    def test_bad_arguments_give_2(self):
        self.assertIn("none.txt", self.refusal("diff", "a.txt", "none.txt"))
        self.assertIn("negative", self.refusal("diff", "a.txt", "b.txt", "--abs=-1"))
        self.assertIn("bitwise", self.refusal("diff", "a.txt", "b.txt", "--bitwise", "--rel=1"))
        self.assertIn("standard input", self.refusal("diff", "-", "-"))
        self.assertIn("no/p.html", self.refusal("diff", "a.txt", "b.txt", "--html", "no/p.html"))

    def test_json_has_the_errors_also_of_a_pass(self):
        (entry,) = self.entries("a.txt", "b.txt")
        keys = ["name", "mismatches", "max_abs_error", "max_rel_error", "max_ulps", "worst_index"]
        self.assertEqual([entry[key] for key in keys], ["", 1, 1, 0.125, 2**20, [3]])
        (entry,) = self.entries("a.txt", "b.txt", "--abs", 2, code=0)
        self.assertEqual([entry[key] for key in keys], ["", 0, 1, 0.125, 2**20, []])

    def test_json_is_valid_with_nan_and_names_the_cause(self):
        (entry,) = self.entries("a.txt", self.vector("nan.txt", [1, "nan", "inf", 8]))
        self.assertEqual([cause["kind"] for cause in entry["causes"]], ["non_finite"])

    def test_json_keeps_every_digit_of_an_integer_error(self):
        sides = [self.vector(f"{value}.txt", [value], "u64") for value in (2**64 - 1, 2)]
        self.assertEqual(self.entries(*sides)[0]["max_abs_error"], 2**64 - 3)

    def test_reading_flags_apply_to_one_side(self):
        raw = struct.pack("<4h", 1, 2, 4, 8)
        self.xlit("diff", "a.txt", "-", "--actual-shape", "s16[4]", stdin=raw)
        self.xlit("diff", "a.txt", "b.txt", "--slice", "0,3")

    def test_archives_are_paired_by_name(self):
        self.archive("a.npz", w=[1], x=[2], y=[3])
        self.archive("b.safetensors", z=[3], x=[5], w=[1])
        self.assertEqual(
            [(entry["name"], entry["outcome"]) for entry in self.entries("a.npz", "b.safetensors")],
            [
                ("w", "equal"),
                ("x", "values_differ"),
                ("y", "only_in_expected"),
                ("z", "only_in_actual"),
            ],
        )
        self.xlit("diff", "a.npz", "b.safetensors", "--only", "w")
        self.assertIn("nothing", self.refusal("diff", "a.npz", "b.safetensors", "--only", "q"))

    def test_a_picked_entry_pairs_with_another_pick_or_its_namesake(self):
        self.archive("a.npz", x=[1], y=[1], z=[2])
        self.xlit("diff", "a.npz:x", "a.npz:y")
        self.xlit("diff", "a.npz", "a.npz:z")
        self.xlit("diff", "a.npz:x", "a.npz:z", code=1)
        self.assertIn("FILE:NAME", self.refusal("diff", "a.txt", "a.npz"))

    def test_html_is_written_beside_the_text(self):
        self.assertIn("Worst", self.xlit("diff", "a.txt", "b.txt", "--html", "p.html", code=1))
        self.assertNotRegex(Path("p.html").read_text(), r"https?:|src=|href=")

    def test_slice_need_not_fit_entries_that_are_not_compared(self):
        for name, last in (("e.npz", 3), ("a.npz", 4)):
            self.xlit("convert", self.write("v.hlo", f"s8[3] {{1, 2, {last}}}"), f"{name}:vector")
            self.xlit("convert", self.write("s.hlo", "s8[] 1"), f"{name}:step")
        self.xlit("diff", "e.npz", "a.npz", "--only=vector", "--slice=0,2")
        self.xlit("diff", "e.npz", "a.npz", "--only=vector", "--slice=1,2", code=1)
        self.xlit("diff", "e.npz:vector", "a.npz", "--slice=0,2")
        self.assertRegex(self.refusal("diff", "e.npz", "a.npz", "--slice=0,2"), "^e.npz:step: ")
