/* Each scalar is recoded from the top as the loop goes, so that no digits are stored. This is the
 * mutual opposite form of Okeya, Schmidt-Samoa, Spahn and Takagi: bit i - 1 less bit i is a signed
 * digit, and windows over those are as sparse as a width-w NAF. */
#include "sum.h"

#define POSITIONS (FOURQ_MUL == FOURQ_MUL_ENDO ? 64 : 264)

void fourq_sum_include(fourq_sum_t *sum, const void *scalars, unsigned ways, unsigned bits,
                       uint8_t width, uint8_t place, uint8_t first) {
    for (const uint8_t *bytes = scalars; ways--; bytes += bits / 8) {
        fourq_term_t *term = &sum->terms[sum->count++];
        term->bytes = bytes;
        term->unread = (int16_t)(bits - 1);
        term->width = width & 15;
        term->place = place & 15;
        term->first = first;
        first = (uint8_t)(first + (1u << (width - 2)));
    }
}

void fourq_scalar_quarters_var(fourq_scalar_t *k) {
    for (uint8_t *quarter = k->byte + 8; quarter != k->byte + 32; quarter += 8) {
        uint8_t *byte = quarter;
        while (quarter[-1] & 0x80 && ++*byte++ == 0) {
        }
    }
}

/* Finds the term's next digit, and queues the term, by its number, at that digit's position. */
static void next_digit(fourq_term_t *term, uint8_t number, uint8_t waiting[POSITIONS]) {
    int top = term->unread;
    unsigned bits; /* from top - 8 to top, of which those below 0 are zero */
    for (;; top--) {
        if (top < 0) {
            return;
        }
        const uint8_t *byte = term->bytes + (unsigned)top / 8;
        bits = ((unsigned)byte[0] << 8 | (top >= 8 ? byte[-1] : 0)) >> (unsigned)top % 8 & 0x1FF;
        if ((bits ^ bits << 1) & 0x100) {
            break;
        }
    }
    uint8_t sign = bits & 0x100 ? FOURQ_DIGIT_NEGATIVE : 0;
    unsigned size = (((sign ? bits ^ 0x1FF : bits) >> (8 - term->width)) + 1) >> 1;
    term->unread = (int16_t)(top -= term->width);
    for (top++; size % 2 == 0; size /= 2) {
        top++;
    }
    term->digit = (uint8_t)(sign | size / 2);
    term->behind = waiting[top];
    waiting[top] = number;
}

FOURQ_INLINE size_t entry_of(const fourq_term_t *term) {
    return (size_t)term->first + term->digit % FOURQ_DIGIT_NEGATIVE;
}

/* Starts from the first digit's entry if that is in RAM, which spares an addition. */
static unsigned start(fourq_point_t *q, const fourq_sum_t *sum, const fourq_term_t *term) {
    const fourq_cached_t *cached = sum->table;
    const fourq_cached_affine_t *entry = sum->table;
    if (!term || (term->place != FOURQ_STEP_TABLE && term->place != FOURQ_STEP_AFFINE)) {
        fourq_clear(&q->x, sizeof q->x);
        fourq_fp2_set_one(&q->y);
        fourq_point_from_affine(q);
        return 0;
    }
    if (term->place == FOURQ_STEP_TABLE) {
        entry = (const fourq_cached_affine_t *)(cached += entry_of(term));
    } else {
        entry += entry_of(term);
    }
    fourq_fp2_add(&q->y, &entry->sum, &entry->diff);
    fourq_fp2_sub(&q->x, &entry->sum, &entry->diff);
    if (term->digit & FOURQ_DIGIT_NEGATIVE) {
        fourq_fp2_neg(&q->x, &q->x);
    }
    if (term->place == FOURQ_STEP_TABLE) {
        fourq_copy(&q->z, &cached->z2, sizeof q->z);
        fourq_point_extend(q);
    } else {
        fourq_point_from_affine(q);
    }
    return 1;
}

#ifdef FOURQ_HAVE_POINT_WALK_VAR
/* The back end takes steps in batches. */
typedef struct {
    size_t count;
    uint16_t steps[FOURQ_WORD_BITS == 16 ? 24 : 64];
} batch_t;

static void flush(fourq_point_t *q, const fourq_sum_t *sum, batch_t *batch) {
    fourq_point_walk_var(q, sum->table, sum->flash, batch->steps, batch->count);
    batch->count = 0;
}

/* Adds the term's digit, or with no term doubles. */
FOURQ_INLINE void step(fourq_point_t *q, const fourq_sum_t *sum, batch_t *batch,
                       const fourq_term_t *term) {
    if (batch->count == sizeof batch->steps / sizeof *batch->steps) {
        flush(q, sum, batch);
    }
    batch->steps[batch->count++] =
        (uint16_t)(term ? entry_of(term) << FOURQ_STEP_ENTRY_SHIFT |
                              (term->digit & FOURQ_DIGIT_NEGATIVE) | term->place
                        : 0);
}
#else
#define step(q, sum, batch, term) take_step(q, sum, term)

FOURQ_INLINE void take_step(fourq_point_t *q, const fourq_sum_t *sum, const fourq_term_t *term) {
    if (!term) {
        fourq_point_double(q);
        return;
    }
    size_t offset = term->first * sizeof(fourq_cached_affine_t);
    if (term->place == FOURQ_STEP_TABLE) {
        fourq_point_add_var(q, (const fourq_cached_t *)sum->table + term->first, term->digit);
    } else if (term->place == FOURQ_STEP_FLASH) {
        fourq_point_add_flash_var(q, sum->flash + offset, term->digit);
#if !FOURQ_FLASH_IS_MAPPED
    } else if (term->place == FOURQ_STEP_OTHER_FLASH) {
        fourq_point_add_flash_var(q, sum->other_flash + offset, term->digit);
#endif
    } else {
        fourq_point_add_affine_var(q, (const fourq_cached_affine_t *)sum->table + term->first,
                                   term->digit);
    }
}
#endif

void fourq_sum_var(fourq_point_t *q, fourq_sum_t *sum) {
#ifdef FOURQ_HAVE_POINT_WALK_VAR
    batch_t batch;
    batch.count = 0;
#endif
    union {
        fourq_word_t aligned;
        uint8_t at[POSITIONS];
    } waiting;
    fourq_clear(&waiting, sizeof waiting);
    for (uint8_t i = 0; i < sum->count; i++) {
        next_digit(&sum->terms[i], i + 1, waiting.at);
    }
    uint8_t *now = waiting.at + POSITIONS - 1;
    while (!*now && now != waiting.at) {
        now--;
    }
    for (unsigned taken = start(q, sum, *now ? &sum->terms[*now - 1] : NULL);; now--) {
        for (uint8_t number; (number = *now) != 0; taken = 0) {
            fourq_term_t *term = &sum->terms[number - 1];
            if (!taken) {
                step(q, sum, &batch, term);
            }
            *now = term->behind;
            next_digit(term, number, waiting.at);
        }
        if (now == waiting.at) {
            break;
        }
        step(q, sum, &batch, NULL);
    }
#ifdef FOURQ_HAVE_POINT_WALK_VAR
    flush(q, sum, &batch);
#endif
}
