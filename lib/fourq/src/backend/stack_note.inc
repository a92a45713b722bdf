    .pushsection .note.GNU-stack, "", %progbits
    .popsection

/* Likewise, one object without this note turns branch protection off for the whole program. It
 * claims BTI (1), PAC (2) and, if asked for, the guarded control stack (4). All hold because the
 * AArch64 assembly opens each function with a landing pad, and never stores or changes x30. */
#if defined(__aarch64__) && defined(__LP64__)
    .pushsection .note.gnu.property, "a", %note
    .balign 8
    .long 4, 16, 5                          /* the sizes, and NT_GNU_PROPERTY_TYPE_0 */
    .asciz "GNU"
    .long 0xC0000000, 4                     /* GNU_PROPERTY_AARCH64_FEATURE_1_AND */
#ifdef __ARM_FEATURE_GCS_DEFAULT
    .long 7, 0
#else
    .long 3, 0
#endif
    .popsection
#endif
