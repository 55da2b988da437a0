# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(m1504058 C ASM)

add_library(m1504058
  m1504058.c
  m1504058_divsteps.c
  m1504058_maax.c
  m1504058_maax_field.S
  m1504058_portable.c
  m1504058_portable_field.c
  m1504058_support.c
  m1504058_table.c
)
target_include_directories(m1504058 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(m1504058 PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(m1504058 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(m1504058_selftest test/selftest.c)
  target_link_libraries(m1504058_selftest m1504058)
  add_test(NAME selftest COMMAND m1504058_selftest)
endif()
