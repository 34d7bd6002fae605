# Collects, generates and compiles xlit's sources.

# Sets `result` to the sources and schemas in some folders of xla/, less tests.
function(xlit_sources result)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/xla/")
  set(files)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS "${folder}/*.cc" "${folder}/*.proto")
    list(APPEND files ${found})
  endforeach()
  list(FILTER files EXCLUDE REGEX "_test\\.cc$")
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Sets `result` to a source that holds the files of diff's HTML report.
function(xlit_embed_page result)
  set(text "#include \"xla/diff/internal/render/page.h\"\nnamespace xla::internal::diffing {\n")
  foreach(part Css Html Js)
    string(TOLOWER ${part} ending)
    set(path "${PROJECT_SOURCE_DIR}/xla/diff/internal/render/page.${ending}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    file(READ "${path}" content)
    string(APPEND text "const char kPage${part}[] = R\"page(${content})page\";\n")
  endforeach()
  set(source "${PROJECT_BINARY_DIR}/page.cc")
  file(WRITE "${source}.new" "${text}}\n")
  configure_file("${source}.new" "${source}" COPYONLY)
  set(${result} "${source}" PARENT_SCOPE)
endfunction()

# Adds to `target` the C++ code for a .proto file.
function(xlit_compile_schema target schema)
  file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${schema}")
  string(REGEX REPLACE "\\.proto$" ".pb" stem "${PROJECT_BINARY_DIR}/${path}")
  if(TARGET protobuf::protoc)
    set(XLIT_PROTOC protobuf::protoc)
  else()
    find_program(XLIT_PROTOC protoc REQUIRED)
  endif()
  add_custom_command(
    OUTPUT "${stem}.cc" "${stem}.h"
    COMMAND ${XLIT_PROTOC} "-I${PROJECT_SOURCE_DIR}" "--cpp_out=${PROJECT_BINARY_DIR}" "${schema}"
    DEPENDS "${schema}"
    VERBATIM)
  target_sources(${target} PRIVATE "${stem}.cc" "${stem}.h")
endfunction()

function(xlit_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_17)
  # Whatever the project's own options are, results must keep their bits.
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off
                                           "$<$<CONFIG:>:-O2;-DNDEBUG>")
  # Inside another project, only what that links is built.
  if(NOT PROJECT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# Defines xlit::`name` from sources and schemas.
function(xlit_add_library name)
  set(target xlit_${name})
  add_library(${target} STATIC)
  add_library(xlit::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  xlit_set_options(${target})
  target_include_directories(${target} SYSTEM PUBLIC "${PROJECT_BINARY_DIR}")
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  foreach(file IN LISTS ARGN)
    if(file MATCHES "\\.proto$")
      xlit_compile_schema(${target} "${file}")
    else()
      target_sources(${target} PRIVATE "${file}")
    endif()
    # These have plain loops for the compiler to vectorise.
    if(file MATCHES "/xla/(diff|kernels|ops/internal)/")
      set_source_files_properties("${file}" PROPERTIES COMPILE_OPTIONS
                                  "$<$<NOT:$<CONFIG:Debug>>:-O3>;-fno-trapping-math;-fno-math-errno")
    endif()
  endforeach()
endfunction()
