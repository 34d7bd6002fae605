# Collects, generates and compiles xlit's sources.

# Sets `result` to the sources and schemas in some folders of xla/, less tests.
function(xlit_sources result)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/xla/")
  set(files)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS "${folder}/*.cc" "${folder}/*.proto" "${folder}/*.fbs")
    list(APPEND files ${found})
  endforeach()
  list(FILTER files EXCLUDE REGEX "_test\\.cc$")
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Sets `result` to a source that holds the files of diff's HTML report.
function(xlit_embed_page result)
  set(text "#include \"xla/diff/internal/page.h\"\nnamespace xla::internal::diffing {\n")
  foreach(part Css Html Js)
    string(TOLOWER ${part} ending)
    set(path "${PROJECT_SOURCE_DIR}/xla/diff/internal/page.${ending}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    file(READ "${path}" content)
    string(APPEND text "const char kPage${part}[] = R\"page(${content})page\";\n")
  endforeach()
  set(source "${PROJECT_BINARY_DIR}/page.cc")
  file(WRITE "${source}.new" "${text}}\n")
  configure_file("${source}.new" "${source}" COPYONLY)
  set(${result} "${source}" PARENT_SCOPE)
endfunction()

# Adds to `target` what the compiler of a .proto or .fbs file makes of it.
function(xlit_compile_schema target schema)
  file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${schema}")
  string(REGEX REPLACE "\\.[a-z]+$" "" stem "${PROJECT_BINARY_DIR}/${path}")
  get_filename_component(folder "${stem}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  if(schema MATCHES "\\.proto$")
    xlit_find_program(compiler protobuf::protoc protoc)
    set(arguments "-I${PROJECT_SOURCE_DIR}" "--cpp_out=${PROJECT_BINARY_DIR}")
    set(outputs "${stem}.pb.cc" "${stem}.pb.h")
  else()
    xlit_find_program(compiler flatc flatc)
    set(arguments --cpp -o "${folder}")
    set(outputs "${stem}_generated.h")
  endif()
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND ${compiler} ${arguments} "${schema}"
    DEPENDS "${schema}"
    VERBATIM)
  target_sources(${target} PRIVATE ${outputs})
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
    if(file MATCHES "\\.(proto|fbs)$")
      xlit_compile_schema(${target} "${file}")
    else()
      target_sources(${target} PRIVATE "${file}")
    endif()
    # These have plain loops for the compiler to vectorise.
    if(file MATCHES "/xla/(diff|kernels)/")
      set_source_files_properties("${file}" PROPERTIES COMPILE_OPTIONS
                                  "$<$<NOT:$<CONFIG:Debug>>:-O3>;-fno-trapping-math")
    endif()
  endforeach()
endfunction()
