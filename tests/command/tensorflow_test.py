"""`xlit assemble`, and the formats of TensorFlow."""

import os
import struct

from harness import DATA, CommandTest

CHECKPOINTS = DATA / "tensorflow/ckpt"
PROTOS = DATA / "tensorflow/protos"


class AssembleTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.txt", "s32[1,2]\n(0,0): 1\n(0,1): 2\n")
        self.write("b@2.txt", "s32[1,2]\n(0,0): 3\n(0,1): 4\n")

    def test_shards_may_come_in_any_order(self):
        self.xlit("assemble", "all.txt", "--shape", "s32[2,2]", "b@2.txt@1,1:-", "a.txt@0,1:-")
        self.assertEqual(
            self.run_xlit("convert", "all.txt", "-", "--to", "raw").stdout,
            struct.pack("<4i", 1, 2, 3, 4),
        )

    def test_raw_shard_takes_the_shape_of_its_slice(self):
        self.write("c.raw", struct.pack("<2i", 5, 6))
        shards = ["a.txt@-:0,2", "c.raw@-:2,2"]
        result = self.run_xlit("assemble", "-", "--to", "raw", "--shape", "s32[1,4]", *shards)
        self.assertEqual(result.stdout, struct.pack("<4i", 1, 2, 5, 6))

    def test_gap_is_named_and_nothing_is_written(self):
        message = self.refusal("assemble", "all.txt", "--shape", "s32[3,2]", "a.txt@0,1:-")
        self.assertIn('gap at "1,2:-"', message)
        self.assertFalse(os.path.exists("all.txt"))

    def test_overlap_names_both_files(self):
        shards = ["a.txt@-:0,2", "b@2.txt@-:1,2"]
        message = self.refusal("assemble", "-", "--shape", "s32[1,3]", *shards)
        self.assertIn('a.txt@-:0,2 and b@2.txt@-:1,2 overlap in "-:1,1"', message)

    def test_shard_that_does_not_fit_is_named(self):
        for shard, cause in {
            "a.txt": "FILE@SLICE",
            "a.txt@x": "START,LENGTH",
            "a.txt@0,1:1,2": "dimension 1 has size 2",
            "a.txt@-:-": "takes f32[1,2], not s32[1,2]",
        }.items():
            message = self.refusal("assemble", "-", "--shape", "f32[1,2]", shard)
            self.assertTrue(message.startswith(shard + ": "), message)
            self.assertIn(cause, message)


class CheckpointTest(CommandTest):
    def test_info_lists_variables_but_not_their_slices(self):
        lines = self.xlit("info", CHECKPOINTS / "sharded").splitlines()
        self.assertEqual(sum("embedding" in line for line in lines), 1)
        self.assertIn("f32[9,5]", "".join(lines))

    def test_slice_of_a_copy_equals_that_of_the_original(self):
        self.xlit("convert", CHECKPOINTS / "sharded", "copy.ckpt")
        self.assertEqual(sorted(os.listdir()), ["copy.ckpt.data-00000-of-00001", "copy.ckpt.index"])
        self.assertEqual(
            self.xlit("convert", "copy.ckpt:embedding", "-", "--slice=1,5:1,2"),
            self.xlit("convert", CHECKPOINTS / "basic:embedding", "-", "--slice=1,5:1,2"),
        )

    def test_damaged_variable_leaves_the_others_readable(self):
        self.assertIn("checksum", self.refusal("convert", CHECKPOINTS / "bad_data:dense/bias", "-"))
        self.assertIn("s64[]", self.xlit("convert", CHECKPOINTS / "bad_data:global_step", "-"))

    def test_failed_write_leaves_no_file(self):
        self.refusal("convert", CHECKPOINTS / "bad_data", "copy.ckpt")
        self.assertEqual(os.listdir(), [])

    def test_standard_output_cannot_take_one(self):
        message = self.refusal("convert", CHECKPOINTS / "basic", "-", "--to", "checkpoint")
        self.assertIn("needs a path", message)


class TensorProtoTest(CommandTest):
    def test_expansion_is_capped_until_the_cap_is_raised(self):
        command = ["info", PROTOS / "zeros_compressed.pb", "--from", "tensor_proto"]
        self.assertIn("--max-expansion", self.refusal(*command, "--max-expansion", "599"))
        self.assertIn("f32[75,2]", self.xlit(*command, "--max-expansion", "600"))

    def test_dropped_values_give_a_warning_that_names_the_file(self):
        result = self.run_xlit("info", PROTOS / "hand_too_many.pb", "--from", "tensor_proto")
        self.assertIn("hand_too_many.pb: int_val has 3 numbers", result.stderr)
