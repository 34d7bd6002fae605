"""Counts the test cases of a Bazel run: count_tests.py BUILD_EVENTS_JSON BAZEL_EXIT_CODE

A target that crashed or did not build counts as one failure.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree


def outcome(case: ElementTree.Element) -> str:
    if case.find("failure") is not None or case.find("error") is not None:
        return "failed"
    if case.find("skipped") is not None or case.get("status") == "notrun":
        return "skipped"
    return "passed"


def count_cases(result: dict[str, Any]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for output in result.get("testActionOutput", []):
        if output["name"] == "test.xml":
            report = ElementTree.parse(unquote(urlparse(output["uri"]).path))
            counts.update(outcome(case) for case in report.iter("testcase"))
    if result.get("status") != "PASSED":
        counts["failed"] = max(counts["failed"], 1)
    return counts


def main(events: Path, bazel_exit_code: int) -> int:
    counts: Counter[str] = Counter()
    for event in map(json.loads, events.read_text().splitlines()):
        if "testResult" in event:
            counts += count_cases(event["testResult"])
        elif "completed" in event and not event["completed"].get("success"):
            counts["failed"] += 1
    if bazel_exit_code != 0:
        counts["failed"] = max(counts["failed"], 1)
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {counts['failed']} failed{skipped}")
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2])))
