/* MSP430, below 64 KB. startup.S defines __fram on chips whose program memory takes writes. There
 * the benchmark's buffers and its own stack follow the image, and the operation has all of SRAM. */
ENTRY(_start)

MEMORY { ANYWHERE : ORIGIN = 0, LENGTH = 0x1000000 }

SECTIONS
{
    .vectors (DEFINED(__vectors_start) ? __vectors_start : 0xFFFE) : {
        KEEP(*(.vectors))
    } > ANYWHERE

    .text : {
        *(.text .text.*)
        INPUT_SECTION_FLAGS(SHF_ALLOC & SHF_EXECINSTR) *(*)
        . = ALIGN(2);
    } > FLASH
    .rodata : {
        *(.rodata .rodata.*)
        . = ALIGN(2);
        __init_array_start = .;
        KEEP(*(.preinit_array))
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        __init_array_end = .;
        INPUT_SECTION_FLAGS(SHF_ALLOC & !SHF_WRITE) *.o(*) /* and not the linker's own tables */
        . = ALIGN(2);
    } > FLASH

    .bss..bench (DEFINED(__fram) ? __image_end : ORIGIN(RAM)) (NOLOAD) : {
        *(.bss..bench.*)
        . = ALIGN(2);
        __bench_end = .;
    } > ANYWHERE

    .bss (DEFINED(__fram) ? ORIGIN(RAM) : __bench_end) (NOLOAD) : {
        __bss_start = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(2);
        __bss_end = .;
        *(.noinit .noinit.*)
    } > RAM

    /* It comes last so as to take every other variable too, whatever its section is called. */
    .data : ALIGN(2) {
        __data_start = .;
        *(.data .data.*)
        INPUT_SECTION_FLAGS(SHF_ALLOC & SHF_WRITE) *(*)
        . = ALIGN(2);
        __data_end = .;
    } > RAM AT > FLASH
    __data_load = LOADADDR(.data);
    __image_end = __data_load + SIZEOF(.data);

    /* Empty: it makes the linker count the buffers in FRAM against the chip's size. */
    .flash_end (DEFINED(__fram) ? __bench_end : __image_end) (NOLOAD) : {
        __spare_stack_limit = .;
    } > FLASH
}

__ram_end = ORIGIN(RAM) + LENGTH(RAM);
__flash_end = ORIGIN(FLASH) + LENGTH(FLASH);
__harness_frames = 64;

/* The benchmark's stack is in FRAM unless less of that is free than of SRAM. */
__stack_in_fram = DEFINED(__fram) && DEFINED(bench_mailbox) &&
                  __spare_stack_limit + __ram_end < __data_end + __flash_end;
__stack_top = __stack_in_fram ? __flash_end : __ram_end;
__main_stack_limit = __stack_in_fram ? __spare_stack_limit : __data_end;
__operation_stack_top = __stack_in_fram ? __ram_end : __ram_end - __harness_frames;
__stack_limit = __data_end;

/* The free program memory: real in FRAM, and writable only in a simulator if it is flash. */
__spare_stack_top = MAX(__flash_end - __harness_frames, __spare_stack_limit);
