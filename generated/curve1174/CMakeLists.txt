# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(curve1174 C ASM)

add_library(curve1174
  curve1174.c
  curve1174_divsteps.c
  curve1174_maax.c
  curve1174_maax_field.S
  curve1174_portable.c
  curve1174_portable_field.c
  curve1174_support.c
  curve1174_table.c
)
target_include_directories(curve1174 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(curve1174 PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(curve1174 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(curve1174_selftest test/selftest.c)
  target_link_libraries(curve1174_selftest curve1174)
  add_test(NAME selftest COMMAND curve1174_selftest)
endif()
