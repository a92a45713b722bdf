/* How the private point formulas of avr_point.S are called. The point is at r25:r24. */

/* The entry of an addition is at r23:r22, or in flash is named by a table and a digit. Bit 7 of the
 * digit negates it. */
#define ENTRY ARG2
#define FLASH_TABLE FLASH_ARG2
#ifdef __AVR_HAVE_ELPM__
#define FLASH_TABLE_LIST 20, 21, 22
#else
#define FLASH_TABLE_LIST 22, 23
#endif
#define DIGIT 18
#define AFFINE_BYTES 96

/* The bits of FORM are public. A mixed point has y + x for x, and y - x for y. An addition starts
 * by making those, and they cost less as the end of the one before. */
#define FORM 19
#define HAS_Z2 0   /* the entry is a fourq_cached_t */
#define T_IN_TA 1  /* ta is already ta tb */
#define COMES_MIXED 2
#define LEAVE_MIXED 3
