# SPDX-License-Identifier: 0BSD
cmake_minimum_required(VERSION 3.16)
project(e41 C)

add_library(e41
  e41.c
  e41_absent.c
  e41_cpu.c
  e41_divsteps.c
  e41_fe.c
  e41_fe_common.c
  e41_fe_invert.c
  e41_fe_sqrt.c
  e41_group.c
  e41_maa.c
  e41_maa_group.c
  e41_maa_sign.c
  e41_msan.c
  e41_sc.c
  e41_sc_absent.c
  e41_sc_cpu.c
  e41_sc_divsteps.c
  e41_sc_fe.c
  e41_sc_fe_common.c
  e41_sc_fe_invert.c
  e41_sc_fe_sqrt.c
  e41_sc_maa.c
  e41_sc_msan.c
  e41_sign.c
  e41_sign_scalars.c
  e41_support.c
)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang|LLVM")  # other compilers get only standard C
  enable_language(ASM)
  target_sources(e41 PRIVATE
    e41_maa_field.S
    e41_sc_maa_field.S
  )
endif()
target_include_directories(e41 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(e41 PROPERTIES OUTPUT_NAME e41 POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE AND NOT MSVC)
  target_compile_options(e41 PRIVATE -O2)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_executable(e41_selftest test/selftest.c)
  target_link_libraries(e41_selftest e41)
  add_test(NAME selftest COMMAND e41_selftest)
endif()
