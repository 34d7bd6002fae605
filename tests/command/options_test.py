"""What was asked for is done or refused, and no value is made up."""

import os
import resource
import struct
import unittest
import zipfile

from harness import SANITIZED, CommandTest, limit
from samples import array_of, floats, integer, message, record, scalar_event, zipped

ONE_AND_TWO = b"\x80\x3f\x00\x40"  # In bf16.


class OptionsTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("v.npy", floats(1, 2))

    def values(self, *args):
        return self.xlit("convert", *args, "-", "--to=hlo").strip()

    def test_flag_that_does_not_apply_is_refused(self):
        self.write("m.npy", array_of("<f4", (2, 2), bytes(16)))
        for flag, *args in (
            ("--as", "info", "v.npy", "--as=bf16"),
            ("--shape", "info", "v.npy", "--shape=f32[7]"),
            ("--fill", "info", "v.npy", "--fill=0"),
            ("--fill", "diff", "v.npy", "v.npy", "--fill=0"),
            ("--as", "diff", "v.npy", "v.npy", "--actual-as=f16"),
            ("--fill", "assemble", "-", "--shape=f32[2]", "v.npy@-", "--fill=0"),
            ("--compress", "convert", "v.npy", "out.npy", "--compress"),
            ("--type", "convert", "v.npy", "out.npy", "--lossy"),
            ("--layout", "convert", "m.npy", "out.safetensors", "--layout=0,1"),
            ("--step", "tensorboard", "mesh", "-", "--tag=t", "--vertices=m.npy", "--step=1"),
        ):
            with self.subTest(args):
                self.assertIn(flag, self.refusal(*args))
        self.assertEqual(sorted(os.listdir()), ["m.npy", "v.npy"])

    def test_flag_of_a_diff_need_apply_to_one_side_only(self):
        self.xlit("diff", "v.npy", self.write("v.raw", ONE_AND_TWO), "--shape=bf16[2]")
        self.xlit("diff", "v.npy", self.write("v.txt", "f32[2]\n(0): 1\n"), "--fill=2")

    def test_as_takes_integers_of_its_width_for_its_bits(self):
        self.write("u.npy", array_of("<u2", (2,), ONE_AND_TWO))
        self.assertEqual(self.values("u.npy", "--as=bf16"), "bf16[2] {1, 2}")
        self.assertEqual(self.values("u.npy", "--as=bf16", "--slice=1,1"), "bf16[1] {2}")

    def test_as_leaves_integers_alone_beside_untyped_bytes(self):
        members = {f"{d[1]}.npy": array_of(d, (2,), ONE_AND_TWO) for d in ("<V2", "<u2")}
        listing = self.xlit("info", self.write("m.npz", zipped(members)), "--as=bf16")
        self.assertRegex(listing, r"V +bf16\[2\].*\nu +u16\[2\]")

    def test_untyped_numbers_are_never_left_out_or_left_unconverted(self):
        self.write("m.npz", zipped({"a.npy": floats(1), "b.npy": array_of("<V2", (1,), b"ab")}))
        self.assertIn("(--as)", self.refusal("convert", "m.npz", "out.safetensors"))
        self.assertIn("(--as)", self.refusal("convert", "m.npz", "out.npz", "--type=f16"))

    def test_float_type_leaves_integers_alone_unless_they_are_picked(self):
        self.write("t.hlo", "(f32[] 1, s32[] 50257, pred[] true)")
        self.assertEqual(
            self.values("t.hlo", "--type=bf16").split(),
            "( bf16[] 1, s32[] 50257, pred[] true )".split(),
        )
        self.assertEqual(self.values("t.hlo:{1}", "--type=f32"), "f32[] 50257")
        self.write("t.hlo", "(s32[] 1, s32[] 2)")
        self.assertIn(
            "nothing to convert", self.refusal("convert", "t.hlo", "out.pb", "--type=f32")
        )

    def test_float_type_leaves_the_only_entry_of_an_archive_alone_too(self):
        self.write("m.npz", zipped({"ids.npy": array_of("|u1", (1,), b"a")}))
        self.assertIn("nothing to convert", self.refusal("convert", "m.npz", "m.npz", "--type=f32"))
        self.assertEqual(self.values("m.npz:ids", "--type=f32"), "f32[1] {97}")

    def test_flag_that_needs_values_is_refused_for_an_opaque_entry(self):
        self.write("long.npy", array_of("<f16", (2,), bytes(32)))
        for flag in "--type=f32", "--slice=0,1", "--layout=0", "--shape=f32[2]":
            self.assertIn("<f16", self.refusal("convert", "long.npy", "out.npy", flag))
        self.write("cut.npy", array_of("<U2", (2,), bytes(15)))
        self.assertIn("cut short", self.refusal("convert", "cut.npy", "out.npy"))

    def test_as_does_not_choose_between_signed_and_unsigned_integers(self):
        members = {f"{d[1]}.npy": array_of(d, (2,), ONE_AND_TWO) for d in ("<i2", "<u2")}
        self.assertIn(
            "pick an entry", self.refusal("info", self.write("m.npz", zipped(members)), "--as=bf16")
        )

    def test_comment_cannot_split_a_number(self):
        for name, text in ("a.txt", "f32[]\n(): 1%s2\n"), ("a.hlo", "f32[] 1%s2\n"):
            for mark in "//", "#":
                with self.subTest(name, mark=mark):
                    self.refusal("print", self.write(name, text % mark))
            self.assertEqual(self.values(self.write(name, text % " // ")), "f32[] 1")

    def test_number_that_overflows_in_pbtxt_is_refused_with_its_line(self):
        shape = "shape { element_type: %s dimensions: 2 layout { minor_to_major: 0 } }\n"
        for kind, values in ("F32", "f32s: [inf, -1e40]"), ("F64", "f64s: 1 f64s: 1e400"):
            self.assertRegex(
                self.refusal("print", self.write("a.pbtxt", shape % kind + values)), "^a.pbtxt:2: "
            )
        self.write("a.pbtxt", shape % "F32" + "f32s: [-inf, 3.4028235e38]")
        self.assertEqual(self.values("a.pbtxt"), "f32[2] {-inf, 3.40282347e+38}")

    def test_restart_discards_the_steps_from_its_own_on(self):
        before = b"".join(scalar_event(b"loss", step, step) for step in (1, 2, 3))
        restart = record(integer(2, 2) + message(7, integer(1, 1)))
        self.write("a.tfevents", before + restart)
        self.assertEqual(self.values("a.tfevents:loss"), "f32[] 1")
        self.write("a.tfevents", before + restart + scalar_event(b"loss", 2, 0.5))
        self.assertEqual(self.values("a.tfevents:loss"), "f32[] 0.5")
        self.assertIn("no entry is named", self.refusal("print", "a.tfevents:loss@3"))

    def test_list_of_checkpoints_names_one_in_a_folder_below(self):
        os.makedirs("run/best")
        self.xlit("convert", "v.npy", "run/best/model.ckpt")
        self.write("run/checkpoint", 'model_checkpoint_path: "/elsewhere/run/best/model.ckpt"')
        self.assertEqual(self.values("run"), "f32[2] {1, 2}")
        self.xlit("convert", self.write("other.npy", floats(9)), "run/model.ckpt")
        self.assertIn("could be", self.refusal("print", "run"))
        self.write("run/checkpoint", 'model_checkpoint_path: "best/model.ckpt"')
        self.assertEqual(self.values("run"), "f32[2] {1, 2}")

    def test_limit_on_expansion_counts_only_what_is_read(self):
        zeros = array_of("|u1", (1 << 20,), bytes(1 << 20))
        self.write("m.npz", zipped({f"{n}.npy": zeros for n in "abc"}, zipfile.ZIP_DEFLATED))
        self.xlit("info", "m.npz", "--stats", "--max-expansion=1100K")
        self.assertIn(
            "(--max-expansion)",
            self.refusal("convert", "m.npz:c", "c.npy", "--max-expansion=1000K"),
        )

    @unittest.skipIf(SANITIZED, "needs a limit on memory")
    def test_one_value_of_a_long_log_takes_little_memory(self):
        values = b"".join(
            message(1, message(1, b"t%d" % i) + b"\x15" + struct.pack("<f", i)) for i in range(100)
        )
        self.write("a.tfevents", record(message(5, values)) * 5000 + scalar_event(b"loss", 1, 0.5))
        text = self.xlit("print", "a.tfevents:loss", **limit(resource.RLIMIT_AS, 64 << 20))
        self.assertEqual(text, "loss@1: f32[]\n0.5\n")

    def test_array_that_no_proto_can_hold_is_refused_before_it_is_read(self):
        header = array_of("|b1", ((1 << 31) + 8,), b"")
        os.truncate(self.write("huge.npy", header), len(header) + (1 << 31) + 8)
        for out in "out.pb", "out.pbtxt":
            text = self.refusal("convert", "huge.npy", out, **limit(resource.RLIMIT_AS, 1 << 30))
            self.assertIn("at most 2 GiB", text)
