/* What a call in calls.py can name. */
#include "bench.h"
#include "fourq_protected.h"
#include "koblitz149.h"
#include "mukummer.h"

#define SECRET bench_input[1]
#define OPERAND bench_input[2]
#define KEYS ((const void *)OPERAND)
#define MESSAGE bench_input[3] /* a point, which also blinds */
#define OUT bench_output[0]

extern fourq_hash_t hash;
extern fourq_protection_t context;
fourq_random_t source;
