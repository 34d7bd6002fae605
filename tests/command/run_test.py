"""xlit run: where its arguments come from, and where its values go."""

import gzip
import json
import resource
from pathlib import Path

from harness import DATA, SANITIZED, CommandTest, limit

MODULE = """HloModule m
ENTRY e {
  a = s32[2] parameter(0)
  b = s32[2] parameter(1)
  sum = s32[2] add(a, b)
  ROOT pair = (s32[2], s32[2]) tuple(sum, a)
}
"""
RESULT = "(\ns32[2] {11, 22},\ns32[2] {1, 2}\n)\n"


class RunTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("m.hlo", MODULE)
        self.write("a.hlo", "s32[2] {1, 2}")
        self.write("b.hlo", "s32[2] {10, 20}")

    def names_in(self, path):
        return [entry["name"] for entry in json.loads(self.xlit("info", path, "--json"))]

    def test_arguments_come_from_files_of_any_format(self):
        self.xlit("convert", "a.hlo", "a.npy")
        self.xlit("convert", "b.hlo", "b.raw")
        self.assertEqual(self.xlit("run", "m.hlo", "a.npy", "b.raw"), RESULT)

    def test_an_archive_gives_arguments_by_name(self):
        self.xlit("convert", "b.hlo", "in.npz:b")
        self.xlit("convert", "a.hlo", "in.npz:a")
        self.assertEqual(self.xlit("run", "m.hlo", "in.npz"), RESULT)
        self.xlit("convert", "a.hlo", "other.npz:x")
        self.xlit("convert", "b.hlo", "other.npz:y")
        self.assertIn("pick one with FILE:NAME", self.refusal("run", "m.hlo", "other.npz"))

    def test_a_snapshot_gives_all_its_arguments(self):
        snapshot = DATA / "jax/mixed_types.snapshot.pb"
        *arguments, _ = json.loads(self.xlit("info", snapshot, "--json"))
        lines = [f"p{i} = {entry['shape']} parameter({i})" for i, entry in enumerate(arguments)]
        self.write("last.hlo", "ENTRY e {\n" + "\n".join(lines) + "\n}")
        self.xlit("run", "last.hlo", snapshot, "-o", "out.pb")
        self.xlit("diff", f"{snapshot}:{arguments[-1]['name']}", "out.pb", "--bitwise")

    def test_module_may_be_saved_in_any_way(self):
        for contents in (
            MODULE.replace("\n", "\r\n").encode("utf-16"),
            MODULE.replace(" ", "\u00a0").encode("utf-8-sig"),
            gzip.compress(MODULE.encode()),
        ):
            self.assertEqual(self.xlit("run", "-", "a.hlo", "b.hlo", stdin=contents), RESULT)

    def test_random_arguments_follow_the_seed(self):
        run = ("run", "m.hlo", "a.hlo", "--random")
        self.assertIn("s32[2] {1, 2}", self.xlit(*run))
        self.assertEqual(self.xlit(*run), self.xlit(*run, "--seed", 0))
        self.assertNotEqual(self.xlit(*run), self.xlit(*run, "--seed", 1))

    def test_tuple_becomes_the_entries_of_an_archive(self):
        self.xlit("run", "m.hlo", "a.hlo", "b.hlo", "-o", "out.npz")
        self.assertEqual(self.names_in("out.npz"), ["0", "1"])

    def test_trace_has_every_value_in_order(self):
        self.xlit("run", "m.hlo", "a.hlo", "b.hlo", "--trace", "t.npz")
        self.assertEqual(self.names_in("t.npz"), ["a", "b", "sum", "pair/0", "pair/1"])
        self.xlit("diff", "t.npz:b", "b.hlo")

    def test_mistakes_are_named(self):
        self.write("f.hlo", "f32[2] {1, 2}")
        for words, message in (
            (["a.hlo"], 'parameter 1 of m.hlo, "b", is s32[2], and has no argument'),
            (["a.hlo", "f.hlo"], "f.hlo is f32[2], but parameter 1"),
            (["a.hlo"] * 3, "one too many"),
            (["--random", "-o", "out.unknown"], "name one of the formats"),
            (["--seed", 1], "--seed needs --random"),
            (["--random", "--trace", "t.npy"], "name an archive"),
        ):
            self.assertIn(message, self.refusal("run", "m.hlo", *words))

    def test_inputs_are_not_overwritten(self):
        for name in ("m.hlo", "b.hlo"):
            before = Path(name).read_text()
            self.assertIn("an input", self.refusal("run", "m.hlo", "a.hlo", "b.hlo", "-o", name))
            self.assertEqual(Path(name).read_text(), before)

    def test_memory_is_freed_after_the_last_use(self):
        lines = ["x0 = s8[64000000] parameter(0)", "zero = s8[] constant(0)"]
        lines += [
            f"x{i + 1} = pad(x{i}, zero), padding=1_-1" for i in range(2 if SANITIZED else 20)
        ]
        self.write("big.hlo", "ENTRY e {\n" + "\n".join(lines) + "\n}")
        room = limit(resource.RLIMIT_AS, 700 << 20)
        self.xlit("run", "big.hlo", "--random", "-o", "/dev/null", "--to", "raw", **room)
