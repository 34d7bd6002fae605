"""Scores `xlit diff` on the bugs of porting_bugs.py, and prints the figures of docs/diff.md.

usage: porting_check.py XLIT [FIRST_SEED [SEEDS]]
"""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import porting_bugs

# The kinds that must be named for each bug. Sets that are equally true are parted by |.
KINDS = {
    "permuted": "qk_permute gqa_tile rows_permuted int4_nibbles",
    "transposed": "heads_no_transpose nhwc nhwc_bytes",
    "transposed|permuted": "heads_minor",
    "per_channel": "no_bias no_conv_bias no_channel_scale no_gamma accumulate_twice",
    "unrelated": "weight_transposed",
    "region": "n_tail pad_mode stale_tile zero_batch_row",
    "shifted": "pad_shift",
    "pitch": "row_pitch",
    "repeated": "batch_stride_zero",
    "non_finite|region|non_finite region": "mask_off_by_one",
    "non_finite": "f16_overflow",
    "scaled": "no_sqrt_d no_sqrt_d_masked",
    "offset": "zero_point_tensor",
    "clamped": "relu6 no_relu fp8_saturates_240",
    "wrapped": "int8_wraps",
    "flushed": "flush_to_zero",
    "rounded": "int8_truncates bf16_truncates bf16_truncates_vs_bf16",
    "scaled region": "two_scale_and_tail",
    "transposed scaled": "two_nhwc_and_255",
    "scaled non_finite": "fp8_fnuz",
}
RIGHT = {
    bug: [set(each.split()) for each in kinds.split("|")]
    for kinds, bugs in KINDS.items()
    for bug in bugs.split()
}
BELOW_THE_NOISE_OF_BF16 = {"epsilon", "unbiased_variance", "gelu_tanh"}


def diff(*words):
    command = [sys.argv[1], "diff", "--json", *map(str, words)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)


def judge_pairs(seed, folder):
    for bug, noise, expected, actual, _, inferable, *_ in porting_bugs.cases(seed):
        sides = porting_bugs.write(folder / "e", expected), porting_bugs.write(folder / "a", actual)
        report = diff(*sides, "--allow-noise")
        kinds = {cause["kind"] for cause in report["entries"][0]["causes"]}
        title = f"{bug} in {noise}: {sorted(kinds)}"
        if inferable == "control":
            yield "correct ports that pass as noise", title, report["equal"] and "noise" in kinds
        elif noise != "bf16" or bug not in BELOW_THE_NOISE_OF_BF16:
            yield "bugs that fail", title, not report["equal"]
        if bug in RIGHT:
            yield "bugs that are named", title, kinds in RIGHT[bug]


def judge_models(seed, folder):
    porting_bugs.layers(folder, seed)
    for case in json.loads((folder / "manifest.json").read_text()):
        for names, pairing in ("same_names", "name"), ("other_names", "order"):
            actual = folder / f"{case['name']}.{names}.safetensors"
            found = diff(folder / "reference.npz", actual, "--pair", pairing)["first_divergence"]
            yield "first wrong layers found", f"{case}: {found}", found == case["first_wrong"]


def main(first_seed=100, seeds=10):
    scores = defaultdict(list)
    for seed in range(first_seed, first_seed + seeds):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            for what, title, holds in [*judge_pairs(seed, folder), *judge_models(seed, folder)]:
                scores[what].append(holds)
                if not holds:
                    print(f"seed {seed}, not among the {what}: {title}", file=sys.stderr)
    for what, marks in scores.items():
        print(f"{what}: {sum(marks)} of {len(marks)}")
    named = scores.pop("bugs that are named")
    return sum(named) < 0.95 * len(named) or not all(map(all, scores.values()))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[2:])))
