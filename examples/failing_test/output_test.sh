#!/bin/bash
# output_test.sh TEST OUTPUT: TEST must fail, and print the text in OUTPUT.
set -euo pipefail

if printed=$(env -u XML_OUTPUT_FILE TEST_TARGET=//examples/failing_test:outer_product_test "$1"); then
  echo "$1 passed, but is meant to fail" >&2
  exit 1
fi
sed -n '/^Value of/,/bazel run/p' <<<"$printed" | diff "$2" -
