# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(kl25519 C ASM)

add_library(kl25519
  kl25519.c
  kl25519_divsteps.c
  kl25519_maax.c
  kl25519_maax_field.S
  kl25519_portable.c
  kl25519_portable_field.c
  kl25519_support.c
)
target_include_directories(kl25519 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(kl25519 PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(kl25519 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(kl25519_selftest test/selftest.c)
  target_link_libraries(kl25519_selftest kl25519)
  add_test(NAME selftest COMMAND kl25519_selftest)
endif()
