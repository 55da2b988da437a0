# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(kl2519 C ASM)

add_library(kl2519
  kl2519.c
  kl2519_divsteps.c
  kl2519_maax.c
  kl2519_maax_field.S
  kl2519_portable.c
  kl2519_portable_field.c
  kl2519_support.c
)
target_include_directories(kl2519 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(kl2519 PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(kl2519 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(kl2519_selftest test/selftest.c)
  target_link_libraries(kl2519_selftest kl2519)
  add_test(NAME selftest COMMAND kl2519_selftest)
endif()
