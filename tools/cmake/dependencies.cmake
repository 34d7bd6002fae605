# Finds the libraries that xlit needs. A target that the enclosing project has
# defined comes first, so that a program has one copy of each library.

find_package(PkgConfig REQUIRED)

# Links `target` to `existing` if that is a target. Otherwise takes the library
# from the machine, as a pkg-config PACKAGE, or as a HEADER and maybe a LIBRARY.
function(xlit_use target scope existing)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "HEADER;LIBRARY" "PACKAGE")
  string(MAKE_C_IDENTIFIER "XLIT_${existing}" name)
  if(TARGET ${existing})
    target_link_libraries(${target} ${scope} ${existing})
  elseif(arg_PACKAGE)
    pkg_check_modules(${name} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${arg_PACKAGE})
    target_link_libraries(${target} ${scope} PkgConfig::${name})
  else()
    find_path(${name}_INCLUDE_DIR ${arg_HEADER} REQUIRED)
    target_include_directories(${target} SYSTEM ${scope} ${${name}_INCLUDE_DIR})
    if(arg_LIBRARY)
      find_library(${name}_LIBRARY ${arg_LIBRARY} REQUIRED)
      target_link_libraries(${target} ${scope} ${${name}_LIBRARY})
    endif()
  endif()
endfunction()

# Links the parts of Abseil that the Bazel build lists.
function(xlit_use_abseil target)
  set(row "^    \"[a-z]+:[a-z_0-9]+\": \"(.*)\",$")
  file(STRINGS "${PROJECT_SOURCE_DIR}/third_party/repositories.bzl" rows REGEX "${row}")
  foreach(line IN LISTS rows)
    string(REGEX REPLACE "${row}" "\\1" part "${line}")
    # An older Abseil has no logging.
    if(part MATCHES "^(check|log)$" AND NOT TARGET absl::${part})
      pkg_check_modules(XLIT_LOGGING QUIET absl_log)
      if(TARGET absl::base OR NOT XLIT_LOGGING_FOUND)
        continue()
      endif()
    endif()
    xlit_use(${target} PUBLIC absl::${part} PACKAGE absl_${part})
  endforeach()
endfunction()
