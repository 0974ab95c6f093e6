# A toolchain file for the BBC micro:bit, without libc. Your project has its own.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m0 -Os -ffreestanding")
set(CMAKE_EXE_LINKER_FLAGS_INIT
  "-nostdlib -Wl,-z,noexecstack -T \"${CMAKE_CURRENT_LIST_DIR}/../tests/cortex_m.ld\"")
set(BOARD_SOURCES "${CMAKE_CURRENT_LIST_DIR}/../tests/cortex_m.c")
