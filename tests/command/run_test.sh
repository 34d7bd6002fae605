#!/usr/bin/env bash
# Runs the tests of one Python file under Bazel.
exec python3 -B tests/command/harness.py "$@"
