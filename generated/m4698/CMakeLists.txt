# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(m4698 C ASM)

add_library(m4698
  m4698.c
  m4698_divsteps.c
  m4698_maax.c
  m4698_maax_field.S
  m4698_portable.c
  m4698_portable_field.c
  m4698_support.c
  m4698_table.c
)
target_include_directories(m4698 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(m4698 PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(m4698 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(m4698_selftest test/selftest.c)
  target_link_libraries(m4698_selftest m4698)
  add_test(NAME selftest COMMAND m4698_selftest)
endif()
