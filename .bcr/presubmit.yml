matrix:
  platform: [debian11, ubuntu2404]
  bazel: [9.x]
tasks:
  verify_targets:
    name: Build the libraries and the command
    platform: ${{ platform }}
    bazel: ${{ bazel }}
    build_flags:
      - --cxxopt=-std=c++17
    build_targets:
      - "@xlit//xla:literal"
      - "@xlit//xla:xla_data_proto"
      - "@xlit//xla/testing"
      - "@xlit//xla/tools:xlit"
