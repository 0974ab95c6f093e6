# The C interface, for the host or a cross toolchain. It calls cargo. See docs/embedding.md.
#
#   add_subdirectory(target-sudoku)
#   target_link_libraries(app PRIVATE target_sudoku)
cmake_minimum_required(VERSION 3.21)
project(target_sudoku LANGUAGES C)

set(TARGET_SUDOKU_PROFILE "" CACHE STRING "small, compact or full; empty for the target's default")
set_property(CACHE TARGET_SUDOKU_PROFILE PROPERTY STRINGS "" small compact full)
set(TARGET_SUDOKU_TABLES "" CACHE STRING "Files of weights or values to prepare at compile time")
set(TARGET_SUDOKU_RUST_TARGET "" CACHE STRING "Rust's name for the target; empty to ask the C compiler")
find_program(TARGET_SUDOKU_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH REQUIRED)

include(capi/rust_target.cmake)
add_library(target_sudoku INTERFACE)
add_library(target_sudoku::target_sudoku ALIAS target_sudoku)

set(cargo_options "")
if(TARGET_SUDOKU_PROFILE MATCHES "^(small|compact|full)$")
  string(TOUPPER "SUDOKU_${TARGET_SUDOKU_PROFILE}" definition)
  target_compile_definitions(target_sudoku INTERFACE ${definition})
  list(APPEND cargo_options --features ${TARGET_SUDOKU_PROFILE})
elseif(TARGET_SUDOKU_PROFILE)
  message(FATAL_ERROR "TARGET_SUDOKU_PROFILE must be small, compact or full, not ${TARGET_SUDOKU_PROFILE}")
endif()

set(tables "")
foreach(table IN LISTS TARGET_SUDOKU_TABLES)
  cmake_path(ABSOLUTE_PATH table BASE_DIRECTORY "${CMAKE_SOURCE_DIR}")
  list(APPEND tables "${table}")
endforeach()
list(JOIN tables "$<SEMICOLON>" tables)
set(environment "SUDOKU_TABLES=${tables}")

target_sudoku_rust_target(target cpu)
if(target)
  list(APPEND cargo_options --target ${target})
endif()
if(cpu)
  list(APPEND cargo_options --config "target.${target}.rustflags=['${cpu}']")
endif()
# Rust ships no core library for these, and building one is an unstable feature.
if(target MATCHES "^(avr|riscv32e)")
  list(APPEND environment RUSTC_BOOTSTRAP=1)
  list(APPEND cargo_options -Zbuild-std=core)
endif()

# Optimised whatever the build type: for size on bare metal, and for speed elsewhere.
set(cargo_profile release)
if(target MATCHES "-none")
  set(cargo_profile small)
endif()

set(library "${PROJECT_BINARY_DIR}/cargo/${target}/${cargo_profile}")
cmake_path(APPEND library "${CMAKE_STATIC_LIBRARY_PREFIX}target_sudoku${CMAKE_STATIC_LIBRARY_SUFFIX}")
cmake_path(NORMAL_PATH library)
add_custom_target(target_sudoku_cargo
  COMMAND "${CMAKE_COMMAND}" -E env ${environment} "${TARGET_SUDOKU_CARGO}" build --locked
          --profile ${cargo_profile} --target-dir "${PROJECT_BINARY_DIR}/cargo" ${cargo_options}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/capi"
  BYPRODUCTS "${library}"
  USES_TERMINAL VERBATIM)

add_dependencies(target_sudoku target_sudoku_cargo)
target_include_directories(target_sudoku INTERFACE capi/include)
target_link_libraries(target_sudoku INTERFACE "${library}")
# The library is one object file, from which this drops the calls that the program does not use.
if(APPLE)
  target_link_options(target_sudoku INTERFACE LINKER:-dead_strip)
elseif(NOT MSVC)
  target_link_options(target_sudoku INTERFACE LINKER:--gc-sections)
endif()
