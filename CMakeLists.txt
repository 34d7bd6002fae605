# Builds xlit without Bazel, alone or as part of another project. No source is
# listed here: a file belongs to the target that takes its folder.

cmake_minimum_required(VERSION 3.18)
project(xlit LANGUAGES CXX)

option(XLIT_FORMATS "Offer xlit::xlit and the command, which need the file formats' libraries" ON)
option(XLIT_TESTING "Offer xlit::testing, which needs GoogleTest and XLIT_FORMATS" ON)

include(tools/cmake/dependencies.cmake)
include(tools/cmake/sources.cmake)

# Shapes, literals, slices and text.
xlit_sources(core base hlo kernels literal mlir numeric shape slice text tsl view)
file(GLOB top CONFIGURE_DEPENDS xla/*.cc xla/*.proto)
xlit_add_library(literal ${core} ${top})
xlit_use_abseil(xlit_literal)
xlit_use(xlit_literal PUBLIC protobuf::libprotobuf PACKAGE protobuf)
xlit_use(xlit_literal PRIVATE re2::re2 PACKAGE re2)
xlit_use(xlit_literal PRIVATE ZLIB::ZLIB PACKAGE zlib)
xlit_use(xlit_literal PRIVATE hwy HEADER hwy/highway.h)
xlit_use(xlit_literal PRIVATE FastFloat::fast_float HEADER fast_float/fast_float.h)
find_package(Threads REQUIRED)
target_link_libraries(xlit_literal PRIVATE Threads::Threads)

# Operations, and the interpreter of HLO text.
xlit_sources(ops eval ops)
xlit_add_library(ops ${ops})
target_link_libraries(xlit_ops PUBLIC xlit::literal)
xlit_use(xlit_ops PRIVATE re2::re2 PACKAGE re2)

if(NOT XLIT_FORMATS)
  return()
endif()

# Files, printers, diff and random literals.
xlit_sources(formats diff dlpack io print tensorboard tensorflow)
xlit_embed_page(page)
xlit_add_library(xlit ${formats} ${page} xla/testing/random.cc)
target_link_libraries(xlit_xlit PUBLIC xlit::ops)
xlit_use(xlit_xlit PUBLIC dlpack::dlpack HEADER dlpack/dlpack.h)
xlit_use(xlit_xlit PRIVATE re2::re2 PACKAGE re2)
xlit_use(xlit_xlit PRIVATE PNG::PNG PACKAGE libpng)
xlit_use(xlit_xlit PRIVATE libzip::zip PACKAGE libzip)
xlit_use(xlit_xlit PRIVATE Snappy::snappy HEADER snappy.h LIBRARY snappy)
xlit_use(xlit_xlit PRIVATE nlohmann_json::nlohmann_json HEADER nlohmann/json.hpp)

xlit_sources(command tools)
add_executable(xlit_command ${command})
add_executable(xlit::command ALIAS xlit_command)
set_target_properties(xlit_command PROPERTIES OUTPUT_NAME xlit)
xlit_set_options(xlit_command)
target_link_libraries(xlit_command PRIVATE xlit::xlit)
xlit_use(xlit_command PRIVATE re2::re2 PACKAGE re2)
xlit_use(xlit_command PRIVATE CLI11::CLI11 HEADER CLI/CLI.hpp)

if(XLIT_TESTING)
  xlit_sources(testing testing tests)
  list(FILTER testing EXCLUDE REGEX "/testing/random\\.cc$")
  xlit_add_library(testing ${testing})
  target_link_libraries(xlit_testing PUBLIC xlit::xlit)
  xlit_use(xlit_testing PUBLIC GTest::gmock_main PACKAGE gmock_main)
endif()
