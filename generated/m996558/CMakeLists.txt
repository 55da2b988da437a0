# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(m996558 C ASM)

add_library(m996558
  m996558.c
  m996558_divsteps.c
  m996558_maax.c
  m996558_maax_field.S
  m996558_portable.c
  m996558_portable_field.c
  m996558_support.c
  m996558_table.c
)
target_include_directories(m996558 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(m996558 PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(m996558 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(m996558_selftest test/selftest.c)
  target_link_libraries(m996558_selftest m996558)
  add_test(NAME selftest COMMAND m996558_selftest)
endif()
