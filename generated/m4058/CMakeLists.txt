# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(m4058 C ASM)

add_library(m4058
  m4058.c
  m4058_divsteps.c
  m4058_maax.c
  m4058_maax_field.S
  m4058_portable.c
  m4058_portable_field.c
  m4058_support.c
  m4058_table.c
)
target_include_directories(m4058 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(m4058 PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(m4058 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(m4058_selftest test/selftest.c)
  target_link_libraries(m4058_selftest m4058)
  add_test(NAME selftest COMMAND m4058_selftest)
endif()
