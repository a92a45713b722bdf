/* Compilers make one loop of the library a call of this, and machine.py has no C library. */
#include <stddef.h>

void *memmove(void *to, const void *from, size_t bytes) {
    volatile char *out = to;
    for (size_t i = 0; i < bytes; i++) {
        size_t at = to < from ? i : bytes - 1 - i;
        out[at] = ((const char *)from)[at];
    }
    return to;
}
