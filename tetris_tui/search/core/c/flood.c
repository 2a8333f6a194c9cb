/* Every place where a piece can lock, found by a flood fill. See flood.py. */

#include <string.h>

#include "search.h"

/* A set of columns, in which bit x is column x. */
typedef uint32_t ColumnSet;

/* Sets of positions, in one column and one facing. */
typedef struct {
    Column free, resting, stuck;
    Column snug; /* The resting positions that can be spins. */
    Column reached;
    Column unturned; /* The reached positions from which the turns are still to be tried. */
} Positions;

typedef struct {
    Positions with_margins[1 + MAX_WIDTH + 1]; /* With an empty column on each side. */
    int width;         /* The number of columns that the piece's box can start in. */
    ColumnSet nooks;   /* Where a turn might reach a new position, or make a spin. */
    bool has_unturned;
} Facing;

typedef struct {
    const Grid *grid;
    const Column *board;
    const Shape *shapes;
    const Movement *movement;
    bool heavy;
    int turn_count;
    Facing facings[FACINGS];
    /* By the twin facing: the positions that are reached with any spin, and with a full one. */
    Column spun[FACINGS][MAX_WIDTH][2];
    bool has_spun;
} Flood;

static inline Positions *positions_of(Flood *flood, int facing) {
    return flood->facings[facing].with_margins + 1;
}

/* Return these free positions with all that they fall through. */
static inline Column fall(Column positions, Column free) {
    Column passed = 0;
    while (positions) {
        Column from_top = lowest_rows(column_height(positions));
        Column below_floor = lowest_rows(column_height(from_top & ~free));
        passed |= from_top & ~below_floor;
        positions &= below_floor;
    }
    return passed;
}

/* Reach some positions of one column, and all that shifts and drops lead to from there. A heavy
 * piece can be shifted or turned only where it rests. */
static void spread(Flood *flood, int facing, int x, Column rows) {
    Positions *here = &positions_of(flood, facing)[x];
    Column fresh = fall(rows & here->free & ~here->reached, here->free) & ~here->reached;
    here->reached |= fresh;
    Column steerable = flood->heavy ? fresh & here->resting : fresh;
    if (!steerable) return;
    here->unturned |= steerable;
    flood->facings[facing].has_unturned = true;
    spread(flood, facing, x - 1, steerable);
    spread(flood, facing, x + 1, steerable);
}

/* Find where the piece fits in one facing. If it is to start above the stack, in the rows that are
 * `near_stack`, then it has reached all that a straight drop does. */
static void find_free_positions(Flood *flood, int facing, Column near_stack) {
    const Shape *shape = &flood->shapes[facing];
    const Offset a = shape->cells[0], b = shape->cells[1], c = shape->cells[2], d = shape->cells[3];
    const Column *board = flood->board;
    Column inside = lowest_rows(flood->grid->height - shape->height + 1);
    int width = flood->grid->width - shape->width + 1;
    Positions *positions = positions_of(flood, facing);
    ColumnSet nooks = 0;

    positions[-1] = positions[width] = (Positions){0};
    for (int x = 0; x < width; x++, board++) {
        Column blocked =
            board[a.x] >> a.y | board[b.x] >> b.y | board[c.x] >> c.y | board[d.x] >> d.y;
        Column free = inside & ~blocked;
        Column dropped = near_stack ? inside & ~lowest_rows(column_height(blocked)) : 0;
        positions[x] = (Positions){
            .free = free,
            .resting = free & ~(free << 1),
            .reached = dropped,
            .unturned = dropped & near_stack,
        };
        nooks |= (ColumnSet)(free != dropped) << x;
    }
    flood->facings[facing].width = width;
    flood->facings[facing].nooks = nooks;
    flood->facings[facing].has_unturned = near_stack != 0;
}

/* Return the positions in column x at which one corner of the pivot is a block or a wall. */
static inline Column corner_filled(const Flood *flood, int facing, int corner, int x) {
    Offset offset = flood->movement->corners[facing][corner];
    int column = x + offset.x;
    if (column < 0 || column >= flood->grid->width) return ~(Column)0;
    return ~shift_up(flood->grid->all_rows & ~flood->board[column], -offset.y);
}

static void find_snug_positions(Flood *flood, int facing) {
    Positions *positions = positions_of(flood, facing);
    int width = flood->facings[facing].width;
    ColumnSet nooks = 0;
    for (int x = 0; flood->grid->spins_by_being_stuck && x < width; x++) {
        Positions *here = &positions[x];
        Column stuck = here->resting & ~(here[-1].free | here[1].free | here->free >> 1);
        here->stuck = here->snug = stuck;
        nooks |= (ColumnSet)(stuck != 0) << x;
    }
    for (int x = 0; flood->movement->spins_by_corners && x < width; x++) {
        Column a = corner_filled(flood, facing, 0, x), b = corner_filled(flood, facing, 1, x);
        Column c = corner_filled(flood, facing, 2, x), d = corner_filled(flood, facing, 3, x);
        Column cornered = ((a & b & (c | d)) | (c & d & (a | b))) & positions[x].resting;
        positions[x].snug |= cornered;
        nooks |= (ColumnSet)(cornered != 0) << x;
    }
    flood->facings[facing].nooks |= nooks;
}

/* High above the stack a piece gets anywhere, and only the lowest rows lead further. Return those
 * rows and all below them, or 0 if the piece does not start so high. */
static Column find_rows_near_stack(const Flood *flood) {
    int stack_height = column_height(used_rows(flood->board, flood->grid->width));
    int clear_height = stack_height + flood->grid->turn_depth + 1;
    return !flood->heavy && flood->movement->spawn.y > clear_height ? lowest_rows(clear_height) : 0;
}

static void start_at_spawn(Flood *flood) {
    Offset spawn = flood->movement->spawn;
    Column free = positions_of(flood, 0)[spawn.x].free;
    Column first = free & (Column)1 << spawn.y;
    Column one_lower = free & first >> 1;
    spread(flood, 0, spawn.x, flood->grid->drops_on_spawn && one_lower ? one_lower : first);
}

/* Shift the dropped pieces of one facing under any overhangs. */
static void tuck(Flood *flood, int facing) {
    const Positions *positions = positions_of(flood, facing);
    for (ColumnSet nooks = flood->facings[facing].nooks; nooks; nooks &= nooks - 1) {
        int x = lowest_bit(nooks);
        spread(flood, facing, x, positions[x - 1].reached | positions[x + 1].reached);
    }
}

static void record_spins(Flood *flood, int facing, int x, Column rows, const Kick *kick) {
    if (!flood->has_spun) memset(flood->spun, 0, sizeof flood->spun);
    flood->has_spun = true;
    Column *spun = flood->spun[flood->shapes[facing].twin][x];
    Column stuck = positions_of(flood, facing)[x].stuck;
    for (; rows; rows &= rows - 1) {
        int y = lowest_bit(rows);
        int corners = 0;
        for (int i = 0; i < CORNERS && flood->movement->spins_by_corners; i++) {
            corners |= (int)(corner_filled(flood, facing, i, x) >> y & 1) << i;
        }
        uint32_t spin = kick->spin_tables[stuck >> y & 1] >> 2 * corners & 3;
        if (spin > 0) spun[0] |= (Column)1 << y;
        if (spin > 1) spun[1] |= (Column)1 << y;
    }
}

/* Make one turn from all these positions, where it might lead into a nook. */
static void make_turn(Flood *flood, const Column *sources, int source_width, const Turn *turn) {
    int facing = turn->new_facing, width = flood->facings[facing].width;
    Column nooks = flood->facings[facing].nooks, columns = 0;
    for (int i = 0; i < turn->kick_count && nooks; i++) {
        columns |= shift_up(nooks, -turn->kicks[i].move.x);
    }
    for (columns &= lowest_rows(source_width); columns; columns &= columns - 1) {
        int from_x = lowest_bit(columns);
        Column unturned = sources[from_x];
        for (int i = 0; i < turn->kick_count && unturned; i++) {
            const Kick *kick = &turn->kicks[i];
            int x = from_x + kick->move.x;
            if (x < 0 || x >= width) continue;
            const Positions *there = &positions_of(flood, facing)[x];
            Column turned = shift_up(unturned, kick->move.y) & there->free;
            unturned ^= shift_up(turned, -kick->move.y);
            if (turned & there->snug) record_spins(flood, facing, x, turned & there->snug, kick);
            if (turned & ~there->reached) spread(flood, facing, x, turned);
        }
    }
}

/* Try the turns from every position of one facing that has not had them. Tell if there were any. */
static bool make_turns_from(Flood *flood, int facing) {
    if (!flood->facings[facing].has_unturned) return false;
    flood->facings[facing].has_unturned = false;
    Positions *positions = positions_of(flood, facing);
    int width = flood->facings[facing].width;
    Column sources[MAX_WIDTH];
    for (int x = 0; x < width; x++) {
        sources[x] = positions[x].unturned;
        positions[x].unturned = 0;
    }
    for (int i = 0; i < flood->turn_count; i++) {
        make_turn(flood, sources, width, &flood->movement->turns[facing][i]);
    }
    return true;
}

/* Add the landings of one facing and of its twins to the list, and return the list's new end. */
static Move *list_landings(Flood *flood, int kind, int facing, Move *landings) {
    Positions *positions = positions_of(flood, facing);
    int width = flood->facings[facing].width;
    for (int other = facing + 1; other < FACINGS; other++) {
        if (flood->shapes[other].twin != facing || !flood->facings[facing].nooks) continue;
        const Positions *twins = positions_of(flood, other);
        for (int x = 0; x < width; x++) positions[x].reached |= twins[x].reached;
    }

    ColumnSet columns_by_row[MAX_HEIGHT] = {0};
    Column rows = 0;
    for (int x = 0; x < width; x++) {
        Column locking = positions[x].reached & positions[x].resting;
        rows |= locking;
        for (; locking; locking &= locking - 1) {
            columns_by_row[lowest_bit(locking)] |= (ColumnSet)1 << x;
        }
    }
    for (; rows; rows &= rows - 1) {
        int y = lowest_bit(rows);
        for (ColumnSet columns = columns_by_row[y]; columns; columns &= columns - 1) {
            int x = lowest_bit(columns);
            const Column *spun = flood->spun[facing][x];
            Column spin = flood->has_spun ? (spun[0] >> y & 1) + (spun[1] >> y & 1) : 0;
            *landings++ = (Move){(int8_t)kind, (int8_t)facing, (int8_t)x, (int8_t)y, (int8_t)spin};
        }
    }
    return landings;
}

int find_landings(const Grid *grid, const Column *board, int kind, bool heavy, bool half_turns,
                  Move *landings) {
    Flood flood;
    flood.grid = grid;
    flood.board = board;
    flood.shapes = grid->shapes.facings[kind];
    flood.movement = &grid->movements[kind];
    flood.heavy = heavy;
    flood.turn_count = half_turns ? TURNS : QUARTER_TURNS;
    flood.has_spun = false;

    Column near_stack = find_rows_near_stack(&flood);
    ColumnSet nooks = 0;
    for (int facing = 0; facing < FACINGS; facing++) {
        /* A twin is copied below, if it is needed. Only its pivot's corners would differ. */
        bool is_twin = flood.shapes[facing].twin != facing;
        if (is_twin && !flood.movement->spins_by_corners) continue;
        find_free_positions(&flood, facing, near_stack);
        find_snug_positions(&flood, facing);
        if (near_stack) tuck(&flood, facing);
        nooks |= flood.facings[facing].nooks;
    }

    if (nooks) { /* Usually there are none, and a straight drop has reached everything. */
        for (int facing = 0; facing < FACINGS && !flood.movement->spins_by_corners; facing++) {
            int twin = flood.shapes[facing].twin;
            if (twin != facing) flood.facings[facing] = flood.facings[twin];
        }
        if (!near_stack) start_at_spawn(&flood);
        for (bool has_turned = true; has_turned;) {
            has_turned = false;
            for (int facing = 0; facing < FACINGS; facing++) {
                if (make_turns_from(&flood, facing)) has_turned = true;
            }
        }
    }

    Move *end = landings;
    for (int facing = 0; facing < FACINGS; facing++) {
        if (flood.shapes[facing].twin == facing) end = list_landings(&flood, kind, facing, end);
    }
    return (int)(end - landings);
}
