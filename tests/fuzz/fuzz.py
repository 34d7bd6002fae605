"""Runs fuzz targets in turn, and prints a line for each. `./run fuzz` calls this."""

import argparse
import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from seeds import TARGETS

LONGEST_INPUT = 2048
LIBFUZZER_FLAGS = [
    f"-dict={Path(__file__).with_name('words.dict')}",
    f"-max_len={LONGEST_INPUT}",
    "-malloc_limit_mb=128",
    "-rss_limit_mb=2048",
    "-print_final_stats=1",
    "-print_funcs=0",
    "-entropic_scale_per_exec_time=1",
    # The fuzzer program times each input itself.
    "-timeout=0",
    "-report_slow_units=100000",
]
# Recording a stack for each allocation would halve the speed. A replay does it.
FAST_SANITIZER = "malloc_context_size=0:quarantine_size_mb=16"


def run_fuzzer(fuzzer, name, arguments, sanitizer_options="", **streams):
    """Returns its exit status. Scratch files stay in memory where they can."""
    memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with tempfile.TemporaryDirectory(dir=memory) as scratch:
        environment = {**os.environ, "TMPDIR": scratch, "ASAN_OPTIONS": sanitizer_options}
        command = [fuzzer, f"--target={name}", *LIBFUZZER_FLAGS, *arguments]
        return subprocess.run(command, env=environment, check=False, **streams).returncode


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def fuzz(fuzzer, name, folder, seconds):
    """Returns whether the target ran its time without a finding."""
    corpus, log = folder / "corpus", folder / "log"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(TARGETS[name]()):
        if len(seed) <= LONGEST_INPUT:
            (corpus / f"seed-{number}").write_bytes(seed)
    start = children_seconds()
    with log.open("wb") as output:
        arguments = [f"--seconds={seconds}", f"-artifact_prefix={folder}/", corpus]
        status = run_fuzzer(fuzzer, name, arguments, FAST_SANITIZER, stderr=output)
    report = log.read_text(errors="replace")
    runs = re.search(r"number_of_executed_units: (\d+)", report)
    finding = re.search(r"Test unit written to (.*)", report)
    outcome = f"FAILED on {finding[1] if finding else 'no input'}; see {log}"
    print(
        f"{name}: {int(runs[1]) if runs else 0:,} inputs in {children_seconds() - start:.0f} s,",
        outcome if status else "no finding",
        flush=True,
    )
    return status == 0


def main():
    fuzzer, folder, *arguments = sys.argv[1:]
    parser = argparse.ArgumentParser(prog="./run fuzz")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=600, help="processor time for each")
    parser.add_argument("--replay", metavar="FILE", help="run this one input instead")
    options = parser.parse_args(arguments)
    if unknown := set(options.names) - set(TARGETS):
        parser.error(f"there is no target {min(unknown)}; the targets are {', '.join(TARGETS)}")
    names = options.names or TARGETS
    if options.replay:
        passed = [run_fuzzer(fuzzer, name, [options.replay]) == 0 for name in names]
    else:
        passed = [fuzz(fuzzer, name, Path(folder, name), options.seconds) for name in names]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
