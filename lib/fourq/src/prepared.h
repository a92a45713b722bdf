/* The format of a prepared verification key.
 *
 * Its table has [1], [3], [5] and [7] times each of A, [2^64]A, [2^128]A and [2^192]A, as canonical
 * fourq_cached_affine_t. Powers of two cost more to prepare than the endomorphisms, but then need
 * no decomposition, and hold for a key of any order. Users store it, so it is the same in every
 * build.
 */
#ifndef FOURQ_PREPARED_H
#define FOURQ_PREPARED_H

#define FOURQ_KEY_WIDTH 4
#define FOURQ_KEY_ENTRIES 16
#define FOURQ_KEY_FORMAT 0x316B705172756F46u /* "FourQpk1" */

#endif
