/* ATmega and XMEGA. Flash holds, in order: vectors, near tables (PROGMEM and __flash, read with
 * LPM), code, far tables (sections .progmemx.*, read with ELPM), and the initialisers of RAM. */
ENTRY(__vectors)

SECTIONS
{
    .text :
    {
        KEEP(*(.vectors))
        *(.progmem.gcc*)
        *(.progmem .progmem.*)
        . = ALIGN(2);
        __ctors_start = .;
        KEEP(*(.ctors))
        KEEP(*(SORT(.ctors.*)))
        __ctors_end = .;
        __near_tables_end = .;
        /* Start-up falls through these in order. libgcc's parts of it are no part of an operation. */
        KEEP(*(SORT(EXCLUDE_FILE(*libgcc.a:*) .init[0-9])))
        *(.trampolines .trampolines*)
        *(.jumptables .jumptables*)
        *(.lowtext .lowtext*)
        *(.text)
        . = ALIGN(2);
        *(.text.*)
        . = ALIGN(2);
        *(.fini9 .fini0)
    } > FLASH

    .far_tables :
    {
        *(.progmemx .progmemx.*)
        . = ALIGN(2);
    } > FLASH

    .bss..bench (NOLOAD) :
    {
        *(.bss..bench.*)
    } > RAM

    .bss (NOLOAD) :
    {
        __bss_start = .;
        *(.bss .bss.*)
        *(COMMON)
        __bss_end = .;
        *(.noinit .noinit.*)
    } > RAM

    /* LD and ST cannot reach flash, so ordinary constants live in RAM. It comes last so as to take
     * every other variable too, whatever its section is called. Under the name .data, avr-gcc would
     * move it to the start of RAM. */
    .variables :
    {
        __data_start = .;
        *(.data .data.*)
        *(.rodata .rodata.*)
        INPUT_SECTION_FLAGS(SHF_ALLOC & SHF_WRITE) *(*)
        __data_end = .;
        __heap_start = .;
    } > RAM AT > FLASH
    __data_load_start = LOADADDR(.variables);

    /* The stack's bounds are the CPU's addresses, without the linker's 0x800000. */
    __stack_limit = ABSOLUTE(__heap_start) - 0x800000;
    __stack_top = ORIGIN(RAM) + LENGTH(RAM) - 0x800000;

    /* No chip has this memory. The simulator lends it to find how much stack an operation needs. */
    __spare_stack_limit = 0x8000;
    __spare_stack_top = 0xFF00;
}

ASSERT(__near_tables_end <= 0x10000,
       "tables read with LPM pass 64 KB: put the large ones in .progmemx.* and read them with ELPM")
