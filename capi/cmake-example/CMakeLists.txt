# A project that uses the library: for the host, or with `--toolchain microbit.cmake`.
cmake_minimum_required(VERSION 3.21)
project(example C)

set(TARGET_SUDOKU_TABLES cross.csv)
add_subdirectory(../.. target-sudoku)

add_executable(example ../example.c ${BOARD_SOURCES})
target_link_libraries(example PRIVATE target_sudoku)

add_executable(own_table own_table.c ${BOARD_SOURCES})
target_link_libraries(own_table PRIVATE target_sudoku)
