# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(curve448 C ASM)

add_library(curve448
  curve448.c
  curve448_divsteps.c
  curve448_maax.c
  curve448_maax_field.S
  curve448_portable.c
  curve448_portable_field.c
  curve448_support.c
  curve448_table.c
)
target_include_directories(curve448 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(curve448 PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(curve448 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(curve448_selftest test/selftest.c)
  target_link_libraries(curve448_selftest curve448)
  add_test(NAME selftest COMMAND curve448_selftest)
endif()
