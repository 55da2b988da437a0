# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(kl2663 C ASM)

add_library(kl2663
  kl2663.c
  kl2663_divsteps.c
  kl2663_maax.c
  kl2663_maax_field.S
  kl2663_portable.c
  kl2663_portable_field.c
  kl2663_support.c
)
target_include_directories(kl2663 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(kl2663 PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(kl2663 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(kl2663_selftest test/selftest.c)
  target_link_libraries(kl2663_selftest kl2663)
  add_test(NAME selftest COMMAND kl2663_selftest)
endif()
