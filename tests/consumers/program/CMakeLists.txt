cmake_minimum_required(VERSION 3.18)
project(consumer CXX)

if(XLIT_URL)
  include(FetchContent)
  FetchContent_Declare(xlit GIT_REPOSITORY ${XLIT_URL} GIT_TAG ${XLIT_COMMIT})
  FetchContent_MakeAvailable(xlit)
else()
  find_package(xlit 0.1 REQUIRED COMPONENTS testing)
endif()

add_executable(main main.cc)
target_link_libraries(main PRIVATE xlit::xlit)

add_executable(load_test load_test.cc)
target_link_libraries(load_test PRIVATE xlit::testing)
