/* Whether some pieces could cover some cells, if order and gravity were no matter. See tilings.py.
 *
 * The cells are few, so they are numbered, and a set of them is one word. */

#include <string.h>

#include "search.h"

enum { NO_CELL = -1, BITS_A_KIND = 3, FAILURES_KEPT = 1024 };

typedef uint32_t CellSet;

typedef struct {
    const TilingTask *task;
    int8_t numbers[MAX_HEIGHT][MAX_WIDTH]; /* Of each cell that is to be covered, or NO_CELL. */
    Column rows;                           /* Those that have any such cell. */
    uint64_t failures[FAILURES_KEPT];      /* Some hands with the cells that they cannot cover. */
} Tiling;

/* A piece that is being laid down, one cell after another. */
typedef struct {
    const Shape *shape;
    int left;
    uint32_t hand_left; /* It counts each kind in BITS_A_KIND bits. */
} Laying;

static bool cover(Tiling *tiling, uint32_t hand, CellSet cells);

/* Put the piece's cell number `i` in row `y`, then the rest of it, and then cover what is left. */
static bool lay(Tiling *tiling, const Laying *piece, int i, int y, CellSet cells) {
    const Offset *offsets = piece->shape->cells;
    int x = piece->left + offsets[i].x;
    if (x < 0 || x >= MAX_WIDTH || y >= MAX_HEIGHT) return false;
    int number = tiling->numbers[y][x];
    if (number == NO_CELL || !(cells >> number & 1)) return false;
    cells ^= (CellSet)1 << number;

    if (i == CELLS_A_PIECE - 1) return cover(tiling, piece->hand_left, cells);
    if (offsets[i + 1].y == offsets[i].y) return lay(tiling, piece, i + 1, y, cells);
    if (!tiling->task->may_split) return lay(tiling, piece, i + 1, y + 1, cells);
    for (Column above = tiling->rows & ~lowest_rows(y + 1); above; above &= above - 1) {
        if (lay(tiling, piece, i + 1, lowest_bit(above), cells)) return true;
    }
    return false;
}

/* Try every piece of the hand on the first of the cells. */
static bool cover(Tiling *tiling, uint32_t hand, CellSet cells) {
    if (!cells) return true;
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15u;
    uint64_t key = (uint64_t)hand << 32 | cells;
    uint64_t *failure = &tiling->failures[(key * golden_ratio >> 48) % FAILURES_KEPT];
    if (*failure == key) return false;

    const Shapes *shapes = &tiling->task->shapes;
    Offset first = tiling->task->cells[lowest_bit(cells)];
    for (int kind = 0; kind < shapes->kind_count; kind++) {
        uint32_t one = (uint32_t)1 << BITS_A_KIND * kind;
        if (!(hand & one * ((1 << BITS_A_KIND) - 1))) continue;
        for (int facing = 0; facing < FACINGS; facing++) {
            const Shape *shape = &shapes->facings[kind][facing];
            Laying piece = {shape, first.x - shape->cells[0].x, hand - one};
            if (shape->twin == facing && lay(tiling, &piece, 0, first.y, cells)) return true;
        }
    }
    *failure = key;
    return false;
}

bool can_cover(const TilingTask *task) {
    Tiling tiling = {.task = task};
    memset(tiling.numbers, NO_CELL, sizeof tiling.numbers);
    for (int i = 0; i < task->cell_count; i++) {
        tiling.numbers[task->cells[i].y][task->cells[i].x] = (int8_t)i;
        tiling.rows |= (Column)1 << task->cells[i].y;
    }
    uint32_t hand = 0;
    for (int kind = 0; kind < task->shapes.kind_count; kind++) {
        hand |= (uint32_t)task->hand[kind] << BITS_A_KIND * kind;
    }
    return cover(&tiling, hand, ((CellSet)1 << task->cell_count) - 1);
}
