/* Boards as one 64-bit word a column, in which bit y is row y. */

#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

/* c_tables.py has the same limits, and leaves whatever is larger to the Python search. */
enum { MAX_WIDTH = 20, MAX_HEIGHT = 60 };

/* A set of rows in one column. A board, or a set of positions, is an array of these. */
typedef uint64_t Column;

static inline int min_int(int a, int b) { return a < b ? a : b; }

static inline int max_int(int a, int b) { return a > b ? a : b; }

static inline int count_bits(Column bits) {
#ifdef _MSC_VER
    return (int)__popcnt64(bits);
#else
    return __builtin_popcountll(bits);
#endif
}

/* Return the height of the highest cell, which is 0 for an empty column. */
static inline int column_height(Column column) {
    /* The extra low bit saves a test for zero. No column reaches the word's top bit. */
    Column marked = column << 1 | 1;
#ifdef _MSC_VER
    unsigned long index;
    _BitScanReverse64(&index, marked);
    return (int)index;
#else
    return 63 - __builtin_clzll(marked);
#endif
}

/* Return the number of the lowest member of a set that is not empty. */
static inline int lowest_bit(uint64_t bits) {
#ifdef _MSC_VER
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
#else
    return __builtin_ctzll(bits);
#endif
}

/* Return the set of this many rows from the floor up. */
static inline Column lowest_rows(int count) { return ((Column)1 << count) - 1; }

/* Move a set of rows up, or down if `rows` is negative. */
static inline Column shift_up(Column column, int rows) {
    return rows >= 0 ? column << rows : column >> -rows;
}

static inline void copy_board(Column *copy, const Column *board, int width) {
    for (int x = 0; x < width; x++) copy[x] = board[x];
}

/* Return the rows that have anything in them. */
static inline Column used_rows(const Column *board, int width) {
    Column rows = 0;
    for (int x = 0; x < width; x++) rows |= board[x];
    return rows;
}

static inline Column full_rows(const Column *board, int width) {
    Column rows = board[0];
    for (int x = 1; x < width; x++) rows &= board[x];
    return rows;
}

/* Take these rows out, and move those above them down. */
static inline void remove_rows(Column *board, int width, Column rows) {
    while (rows) {
        Column below = lowest_rows(column_height(rows) - 1);
        for (int x = 0; x < width; x++) board[x] = (board[x] >> 1 & ~below) | (board[x] & below);
        rows &= below;
    }
}

#endif
