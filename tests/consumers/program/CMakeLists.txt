cmake_minimum_required(VERSION 3.16)
project(consumer CXX)

find_package(xlit 0.1 REQUIRED COMPONENTS testing)

add_executable(main main.cc)
target_link_libraries(main PRIVATE xlit::xlit)

add_executable(load_test load_test.cc)
target_link_libraries(load_test PRIVATE xlit::testing)
