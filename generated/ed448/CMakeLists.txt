# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(ed448 C ASM)

add_library(ed448
  ed448.c
  ed448_divsteps.c
  ed448_maax.c
  ed448_maax_field.S
  ed448_portable.c
  ed448_portable_field.c
  ed448_support.c
  ed448_table.c
)
target_include_directories(ed448 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(ed448 PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(ed448 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(ed448_selftest test/selftest.c)
  target_link_libraries(ed448_selftest ed448)
  add_test(NAME selftest COMMAND ed448_selftest)
endif()
