/* Whether some pieces could cover some cells, if order and gravity were no matter. See tilings.py.
 *
 * The cells are few, so they are numbered, and a set of them is one word. */

#include <string.h>

#include "search.h"

enum {
    NO_CELL = -1,
    NOT_LISTED = -1,
    BITS_A_KIND = 3, /* A hand counts each kind in this many bits. */
    FAILURES_KEPT = 1024,
    MAX_TILES = 20475, /* The ways to choose four of MAX_TILED_CELLS. */
};

typedef uint32_t CellSet;

/* A piece that lies on four of the cells. */
typedef struct {
    CellSet cells : MAX_TILED_CELLS;
    CellSet kind : 32 - MAX_TILED_CELLS;
} Tile;

typedef struct {
    const TilingTask *task;
    int8_t numbers[MAX_HEIGHT][MAX_WIDTH]; /* Of each cell that is to be covered, or NO_CELL. */
    Column rows;                           /* Those that have any such cell. */
    uint64_t failures[FAILURES_KEPT];      /* Some hands with the cells that they cannot cover. */
    /* The tiles whose first cell is number i are those from `starts[i]` up to `ends[i]`. */
    int tile_count, starts[MAX_TILED_CELLS], ends[MAX_TILED_CELLS];
    Tile tiles[MAX_TILES];
} Tiling;

/* Add the shape's cell number `i` to a tile, in row `y`, and list every way to finish the tile. */
static void lay(Tiling *tiling, const Shape *shape, int left, int i, int y, Tile tile) {
    int x = left + shape->cells[i].x;
    if (x < 0 || x >= MAX_WIDTH || y >= MAX_HEIGHT || tiling->numbers[y][x] == NO_CELL) return;
    tile.cells = (tile.cells | (CellSet)1 << tiling->numbers[y][x]) & ((1u << MAX_TILED_CELLS) - 1);

    if (i == CELLS_A_PIECE - 1) {
        if (tiling->tile_count < MAX_TILES) tiling->tiles[tiling->tile_count++] = tile;
    } else if (shape->cells[i + 1].y == shape->cells[i].y) {
        lay(tiling, shape, left, i + 1, y, tile);
    } else if (!tiling->task->may_split) {
        lay(tiling, shape, left, i + 1, y + 1, tile);
    } else {
        for (Column above = tiling->rows & ~lowest_rows(y + 1); above; above &= above - 1) {
            lay(tiling, shape, left, i + 1, lowest_bit(above), tile);
        }
    }
}

/* List every way in which a piece of the task's hand covers this cell and none before it. */
static void list_tiles(Tiling *tiling, int number) {
    const TilingTask *task = tiling->task;
    Offset first = task->cells[number];
    tiling->starts[number] = tiling->tile_count;
    for (unsigned kind = 0; kind < (unsigned)task->shapes.kind_count; kind++) {
        for (int facing = 0; facing < FACINGS && task->hand[kind]; facing++) {
            const Shape *shape = &task->shapes.facings[kind][facing];
            if (shape->twin != facing) continue;
            Tile tile = {0, kind % MAX_KINDS};
            lay(tiling, shape, first.x - shape->cells[0].x, 0, first.y, tile);
        }
    }
    tiling->ends[number] = tiling->tile_count;
}

/* Try every piece of the hand on the first of the cells. */
static bool cover(Tiling *tiling, uint32_t hand, CellSet cells) {
    if (!cells) return true;
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15u;
    uint64_t key = (uint64_t)hand << 32 | cells;
    uint64_t *failure = &tiling->failures[(key * golden_ratio >> 48) % FAILURES_KEPT];
    if (*failure == key) return false;

    int first = lowest_bit(cells);
    if (tiling->starts[first] == NOT_LISTED) list_tiles(tiling, first);
    for (int i = tiling->starts[first], end = tiling->ends[first]; i < end; i++) {
        Tile tile = tiling->tiles[i];
        uint32_t one = (uint32_t)1 << BITS_A_KIND * tile.kind;
        bool is_in_hand = hand & one * ((1 << BITS_A_KIND) - 1);
        bool fits = !(tile.cells & ~cells);
        if (is_in_hand & fits && cover(tiling, hand - one, cells ^ tile.cells)) return true;
    }
    *failure = key;
    return false;
}

bool can_cover(const TilingTask *task) {
    Tiling tiling;
    tiling.task = task;
    tiling.rows = 0;
    tiling.tile_count = 0;
    memset(tiling.numbers, NO_CELL, sizeof tiling.numbers);
    memset(tiling.failures, 0, sizeof tiling.failures);
    for (int i = 0; i < task->cell_count; i++) {
        tiling.numbers[task->cells[i].y][task->cells[i].x] = (int8_t)i;
        tiling.rows |= (Column)1 << task->cells[i].y;
        tiling.starts[i] = NOT_LISTED;
    }
    uint32_t hand = 0;
    for (int kind = 0; kind < task->shapes.kind_count; kind++) {
        hand |= (uint32_t)task->hand[kind] << BITS_A_KIND * kind;
    }
    return cover(&tiling, hand, ((CellSet)1 << task->cell_count) - 1);
}
