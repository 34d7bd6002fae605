"""PyTorch files, MLIR and tables through the command."""

import gzip
import json
import resource
from pathlib import Path

from harness import DATA, CommandTest, limit

MATRIX = "f64[2,2] {\n  { 1.5, -2 },\n  { 3, 4 }\n}\n"


class ProgramFilesTest(CommandTest):
    def text(self, source, *flags, **options):
        return self.xlit("convert", source, "-", "--to", "hlo", *flags, **options)

    def test_arrays_are_those_that_pytorch_and_jax_saved(self):
        for folder in (DATA / "torch", DATA / "mlir"):
            for case in map(json.loads, (folder / "expected.jsonl").read_text().splitlines()):
                path, found = folder / case["source"], {}
                for entry in json.loads(self.xlit("info", "--json", path)):
                    if entry["kind"] == "array":
                        raw = self.run_xlit(
                            "convert", f"{path}:{entry['name']}", "-", "--to", "raw"
                        )
                        found[entry["name"]] = f"{entry['shape']} {raw.stdout.hex()}"
                with self.subTest(file=path.name):
                    if "entries" in case:
                        self.assertEqual({k: found[k] for k in case["entries"]}, case["entries"])
                    else:
                        self.assertEqual(list(found.values()), case["arrays"])

    def test_state_dict_equals_its_arrays_in_any_format(self):
        self.xlit("convert", DATA / "torch/pytorch_model.bin", "model.safetensors")
        self.xlit("diff", "model.safetensors", DATA / "torch/legacy.pth")
        zipped = gzip.compress((DATA / "torch/pytorch_model.bin").read_bytes())
        self.xlit("diff", "model.safetensors", "-", stdin=zipped)

    def test_pytorch_file_is_never_written(self):
        saved = (DATA / "torch/nested.ckpt").read_bytes()
        self.assertIn("only be read", self.refusal("convert", self.write("a.pt", saved), "a.pt"))
        self.assertEqual(Path("a.pt").read_bytes(), saved)

    def test_deep_pickle_needs_only_a_small_stack(self):
        deep = b"L119547037146038801333356L\n.I1001\n.}.N" + b"\x85" * 100_000 + b".]."
        small_stack = limit(resource.RLIMIT_STACK, 128 << 10)
        self.assertIn("64 levels", self.refusal("info", self.write("a.pt", deep), **small_stack))

    def test_modules_differ_in_values_or_in_instructions(self):
        module = "func.func @f() {\n  %0 = x.add dense<[1, 2]> : tensor<2xi8>\n}\n"
        self.write("a.mlir", module)
        for old, new, code in (("[1, 2]", '"0x0102"', 0), ("1,", "3,", 1), ("add", "sub", 1)):
            self.run_xlit("diff", "a.mlir", self.write("b", module.replace(old, new)), code=code)
        self.assertIn("its instructions", self.refusal("convert", "a.mlir", "a.mlir"))

    def test_elided_constant_is_listed_but_equal_to_nothing(self):
        self.write("a.mlir", "%0 = x.c dense_resource<__elided__> : tensor<7xf32>")
        self.assertIn("f32[7]", self.xlit("info", "a.mlir"))
        self.assertIn("elided", self.run_xlit("diff", "a.mlir", "a.mlir", code=2).stderr)

    def test_attribute_and_tables_go_through_a_pipe(self):
        self.write("in.hlo", MATRIX)
        for name in ("mlir", "csv", "tsv", "savetxt"):
            data = self.run_xlit("convert", "in.hlo", "-", "--to", name).stdout
            self.assertEqual(self.text("-", stdin=data), MATRIX)

    def test_unicode_text_of_a_spreadsheet(self):
        self.write("a.txt", "Größe\tZeit\r\n1,5\t-2\r\n3\t4\r\n".encode("utf-16"))
        self.assertEqual(self.text("a.txt"), MATRIX)

    def test_table_errors_name_the_line_and_the_flag(self):
        self.write("a.csv", "x,y\n1.5,-2\n3,\n")
        self.assertRegex(self.refusal("info", "a.csv"), r"^a.csv:3: column 2: .*\(--fill\)")
        self.assertEqual(self.text("a.csv", "--fill", "4"), MATRIX)
        self.write("a.csv", "1,2\n3,\x1b[2J\n")
        self.assertIn(r'"\x1b[2J"', self.refusal("info", "a.csv"))

    def test_rewritten_table_keeps_its_header_or_is_refused(self):
        self.xlit("convert", self.write("a.csv", "x,y\n1.0,2.0\n3,4\n"), "a.csv", "--type", "s8")
        self.assertEqual(Path("a.csv").read_text(), "x,y\n1,2\n3,4\n")
        for table in ("x;y\n1;2\n3;4\n", ",x\na,1\nb,2\n", "1,2\n# Note\n3,4\n"):
            self.assertIn(
                "would lose", self.refusal("convert", self.write("a.csv", table), "a.csv")
            )
            self.assertEqual(Path("a.csv").read_text(), table)
