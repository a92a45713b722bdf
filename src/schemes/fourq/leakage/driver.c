/* What `fourqbench leakage` runs: the protected multiplication, from its start to a chosen digit.
 */
#include "bench.h"
#include "protected/protected.h"

/* A random point is the sum of this many entries of tables, which is cheap. */
#define TERMS 5

/* target.py lays out the same. */
typedef struct {
    uint8_t digits[FOURQ_PROTECTED_DIGITS]; /* output */
    uint8_t product[64];                    /* output, if the last digit is 0 */
    uint32_t switched_off;
    uint32_t random_bytes;
    uint8_t last_digit;
    uint8_t guessed_digit, guess_keeps, guess; /* that digit becomes (digit & keeps) | guess */
    uint8_t padding[4];
    fourq_scalar_t key;
    fourq_cached_affine_t point[TERMS], blinding_point[TERMS];
    uint8_t random[];
} request_t;

static int draw(void *source, uint8_t *buffer, size_t length) {
    request_t *request = source;
    if (length > request->random_bytes) {
        return 1;
    }
    request->random_bytes -= length;
    fourq_copy_bytes(buffer, request->random + request->random_bytes, length);
    return 0;
}

static void add_up(fourq_point_t *q, const fourq_cached_affine_t terms[TERMS]) {
    fourq_clear(q, sizeof *q);
    q->y.re.byte[0] = q->z.re.byte[0] = 1;
    for (unsigned i = 0; i < TERMS; i++) {
        fourq_point_add_affine(q, &terms[i]);
    }
}

__attribute__((noipa)) int fourq_leakage_run(request_t *request) {
    fourq_protected_state_t state;
    fourq_protection_t context = {draw, request, {0}, request->switched_off};
    add_up(&state.q, request->blinding_point);
    fourq_point_to_affine(&state.q);
    fourq_point_to_bytes(context.blinding_point, 64, &state.q);
    add_up(&state.q, request->point);
    state.k = request->key;

    int status = fourq_protected_start(&state, &context);
    fourq_copy_bytes(request->digits, state.digits, sizeof state.digits);
    uint8_t *guessed = &state.digits[request->guessed_digit];
    *guessed = (*guessed & request->guess_keeps) | request->guess;
    while (status == FOURQ_OK && state.remaining > request->last_digit) {
        if ((status = fourq_protected_draw(&state, &context)) == FOURQ_OK) {
            fourq_protected_step(&state);
        }
    }
    if (status == FOURQ_OK && !state.remaining) {
        status = fourq_protected_finish(&state, &context);
        fourq_point_to_bytes(request->product, 64, &state.q);
    }
    return status;
}

/* Makes the linker keep the above, which the emulator calls directly. */
BENCH_RUN(traced) {
    bench_status = fourq_leakage_run((request_t *)bench_output[0]);
}
