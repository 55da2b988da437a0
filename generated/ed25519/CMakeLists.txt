# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(ed25519 C ASM)

add_library(ed25519
  ed25519.c
  ed25519_divsteps.c
  ed25519_maax.c
  ed25519_maax_field.S
  ed25519_portable.c
  ed25519_portable_field.c
  ed25519_support.c
  ed25519_table.c
)
target_include_directories(ed25519 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(ed25519 PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(ed25519 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(ed25519_selftest test/selftest.c)
  target_link_libraries(ed25519_selftest ed25519)
  add_test(NAME selftest COMMAND ed25519_selftest)
endif()
