/* Adds to the linker's own script: the harness's buffers stay apart from the static RAM. */
SECTIONS
{
    .bss..bench (NOLOAD) : { *(.bss..bench.*) }
}
INSERT BEFORE .bss;
