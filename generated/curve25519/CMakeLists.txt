# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(curve25519 C ASM)

add_library(curve25519
  curve25519.c
  curve25519_avx2.c
  curve25519_avx2_batch.c
  curve25519_avx2_batch_field.c
  curve25519_avx2_field.c
  curve25519_divsteps.c
  curve25519_maa.c
  curve25519_maa_field.S
  curve25519_maa_unsat.c
  curve25519_maa_unsat_field.S
  curve25519_maax.c
  curve25519_maax_field.S
  curve25519_mxaa.c
  curve25519_mxaa_field.S
  curve25519_portable.c
  curve25519_portable_field.c
  curve25519_support.c
  curve25519_table.c
)
target_include_directories(curve25519 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(curve25519 PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(curve25519 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(curve25519_selftest test/selftest.c)
  target_link_libraries(curve25519_selftest curve25519)
  add_test(NAME selftest COMMAND curve25519_selftest)
endif()
