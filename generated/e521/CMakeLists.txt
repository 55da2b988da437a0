# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(e521 C ASM)

add_library(e521
  e521.c
  e521_divsteps.c
  e521_maax.c
  e521_maax_field.S
  e521_portable.c
  e521_portable_field.c
  e521_support.c
  e521_table.c
)
target_include_directories(e521 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(e521 PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(e521 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(e521_selftest test/selftest.c)
  target_link_libraries(e521_selftest e521)
  add_test(NAME selftest COMMAND e521_selftest)
endif()
