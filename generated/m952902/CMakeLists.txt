# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(m952902 C ASM)

add_library(m952902
  m952902.c
  m952902_divsteps.c
  m952902_maax.c
  m952902_maax_field.S
  m952902_portable.c
  m952902_portable_field.c
  m952902_support.c
  m952902_table.c
)
target_include_directories(m952902 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(m952902 PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(m952902 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(m952902_selftest test/selftest.c)
  target_link_libraries(m952902_selftest m952902)
  add_test(NAME selftest COMMAND m952902_selftest)
endif()
