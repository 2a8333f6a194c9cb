/* A depth-first search of every line toward a spin or a dig. See goal_search.py and goals.py. */

#include <stdlib.h>
#include <string.h>

#include "layer.h"

enum { MOST_CELLS = CELLS_A_PIECE * MAX_QUEUE, OUT_OF_REACH = 1 << 16 };
enum { BITS_A_CELL = 11, BITS_A_COLUMN = 5 };

/* A set of kinds of piece, with a bit for each. */
typedef uint32_t KindSet;

/* A slot that no piece has blocked, and the number of cells that it still needs. */
typedef struct {
    const GoalSlot *slot;
    int needed;
} OpenSlot;

/* A move's cells as the slots count them, and the kinds that are still to come after it. */
typedef struct {
    int columns[CELLS_A_PIECE];
    Column rows[CELLS_A_PIECE];
    KindSet kinds_to_come;
} PlacedPiece;

typedef struct {
    uint64_t rank; /* The cells needed, and then the piece's cells from the top down. */
    Move move;
    int spare, spins_left;
} Branch;

/* The position before one turn of the line. */
typedef struct {
    Column board[MAX_WIDTH];
    int spare, spins_left;
    /* Slots stay as they were given, so this has the bit that each row had then, if it had one. */
    Column first_rows[MAX_HEIGHT];
    OpenSlot *slots; /* Those that need fewest come first. */
    int slot_count;
    Branch untried[2 * MAX_LANDINGS]; /* The best is last. */
    int untried_count;
} Position;

struct GoalSearch {
    const GoalTask *task;
    int64_t steps;
    Layer seen;
    bool has_begun, is_reached;
    int turn; /* -1 once every line has been tried. */
    Move line[MAX_QUEUE];
    OpenSlot *unsorted; /* Room for a list of slots, followed by that for each position's. */
    Position positions[]; /* One for each piece of the queue. */
};

static const Shape *shape_of(const Grid *grid, Move move) {
    return &grid->shapes.facings[move.kind][move.facing];
}

/* Write the board that a move leaves, and return the rows that it clears. */
static Column lock_piece(const Grid *grid, const Column *board, Move move, Column *after) {
    const Shape *shape = shape_of(grid, move);
    copy_board(after, board, grid->width);
    for (int x = 0; x < shape->width; x++) after[move.x + x] |= shape->columns[x] << move.y;
    Column cleared = full_rows(after, grid->width);
    remove_rows(after, grid->width, cleared);
    return cleared;
}

/* Tell whether a piece that clears nothing locks above the well, or blocks the next one. */
static bool tops_out(const Grid *grid, const Column *after, Move move, int next_kind) {
    if (!(lowest_rows(shape_of(grid, move)->height) << move.y & grid->safe_rows)) return true;
    const Shape *next = &grid->shapes.facings[next_kind][0];
    Offset spawn = grid->movements[next_kind].spawn;
    for (int x = 0; x < next->width; x++) {
        if (after[spawn.x + x] & next->columns[x] << spawn.y) return true;
    }
    return false;
}

static bool uncovers_a_hole(int width, const Column *board, const Column *after, int below_row) {
    for (int x = 0; x < width; x++) {
        Column holes = lowest_rows(min_int(column_height(board[x]), below_row)) & ~board[x];
        if (holes >> column_height(after[x])) return true;
    }
    return false;
}

static bool is_wanted_spin(const GoalTask *task, const Column *board, Move move, Column cleared,
                           const Column *after) {
    if (move.kind != task->spin_kind || move.spin < task->least_spin) return false;
    if (count_bits(cleared) < task->spin_rows) return false;
    return !task->is_donation || uncovers_a_hole(task->grid.width, board, after, move.y);
}

static Column gaps_in_row(const Column *board, int width, int y) {
    Column gaps = 0;
    for (int x = 0; x < width; x++) gaps |= (~board[x] >> y & 1) << x;
    return gaps;
}

/* Return the rows that must be cleared before a piece can get to any of these cells of a row. */
static Column find_sealing_rows(const Column *gaps, int row_count, int row, Column columns) {
    Column links = 0, sealing_rows = 0;
    for (int y = 0; y < row_count; y++) {
        if (y > row && !(gaps[y] & columns)) {
            sealing_rows |= (Column)1 << y;
            continue;
        }
        links |= gaps[y] & gaps[y] >> 1;
        for (Column before = 0; y >= row && columns != before;) {
            before = columns;
            columns |= (columns & links) << 1 | (columns >> 1 & links);
        }
    }
    return sealing_rows;
}

static int count_cells_to_dig(const GoalTask *task, const Column *board) {
    int width = task->grid.width, lowest = task->garbage_rows - 1;
    int row_count = max_int(1, column_height(used_rows(board, width)) - lowest);
    Column gaps[MAX_HEIGHT];
    for (int y = 0; y < row_count; y++) gaps[y] = gaps_in_row(board, width, lowest + y);

    Column to_clear = find_sealing_rows(gaps, row_count, 0, gaps[0]);
    int cells = CELLS_A_PIECE;
    for (int y = 1; y < row_count; y++) {
        if (!(to_clear >> y & 1)) continue;
        cells += count_bits(gaps[y]);
        for (Column starts = gaps[y] & ~(gaps[y] << 1); starts; starts &= starts - 1) {
            to_clear |= find_sealing_rows(gaps, row_count, y, (Column)1 << lowest_bit(starts));
        }
    }
    return cells;
}

static PlacedPiece place_piece(const Grid *grid, const Position *position, Move move,
                               KindSet kinds_to_come) {
    PlacedPiece piece = {.kinds_to_come = kinds_to_come};
    for (int i = 0; i < CELLS_A_PIECE; i++) {
        Offset cell = shape_of(grid, move)->cells[i];
        piece.columns[i] = move.x + cell.x;
        piece.rows[i] = position->first_rows[move.y + cell.y];
    }
    return piece;
}

/* Return the cells that a slot still needs after a piece, or OUT_OF_REACH. */
static int count_needed_after(OpenSlot open, const PlacedPiece *piece) {
    const GoalSlot *slot = open.slot;
    if (slot->kind != NO_KIND && !(piece->kinds_to_come >> slot->kind & 1)) return OUT_OF_REACH;
    Column blocked = 0;
    for (int i = 0; i < CELLS_A_PIECE; i++) {
        blocked |= slot->empty[piece->columns[i]] & piece->rows[i];
        open.needed -= (slot->needs[piece->columns[i]] & piece->rows[i]) != 0;
    }
    return blocked ? OUT_OF_REACH : max_int(0, open.needed);
}

/* Return the fewest cells that any slot needs after a piece, or one more than `most_cells`. */
static int count_for_nearest_slot(const Position *position, const PlacedPiece *piece,
                                  int most_cells) {
    int fewest = most_cells + 1;
    for (int i = 0; i < position->slot_count && fewest > 0; i++) {
        if (position->slots[i].needed - CELLS_A_PIECE >= fewest) break;
        fewest = min_int(fewest, count_needed_after(position->slots[i], piece));
    }
    return fewest;
}

/* Give these slots to a position, by a counting sort. */
static void sort_slots(const OpenSlot *slots, int count, Position *position) {
    int starts[MOST_CELLS + 2] = {0};
    for (int i = 0; i < count; i++) starts[slots[i].needed + 1]++;
    for (int needed = 1; needed <= MOST_CELLS; needed++) starts[needed] += starts[needed - 1];
    for (int i = 0; i < count; i++) position->slots[starts[slots[i].needed]++] = slots[i];
    position->slot_count = count;
}

static uint64_t rank_move(const Grid *grid, Move move, int cells_needed) {
    uint64_t rank = (uint64_t)cells_needed;
    for (int i = CELLS_A_PIECE - 1; i >= 0; i--) {
        Offset cell = shape_of(grid, move)->cells[i];
        int number = (move.y + cell.y) << BITS_A_COLUMN | (move.x + cell.x);
        rank = rank << BITS_A_CELL | (uint64_t)number;
    }
    return rank;
}

static void add_branch(Position *position, Branch branch) {
    int place = position->untried_count++;
    for (; place > 0 && position->untried[place - 1].rank < branch.rank; place--) {
        position->untried[place] = position->untried[place - 1];
    }
    position->untried[place] = branch;
}

/* Count the pieces after this turn's that are of the kind that has to spin. */
static int count_spin_pieces_to_come(const GoalTask *task, int turn, int kept) {
    if (turn + 1 == task->queue_length) return 0;
    int count = kept == task->spin_kind;
    for (int i = turn + 1; i < task->queue_length; i++) count += task->queue[i] == task->spin_kind;
    return count;
}

static KindSet find_kinds_to_come(const GoalTask *task, int turn, int kept) {
    KindSet kinds = (KindSet)1 << kept;
    for (int i = turn + 1; i < task->queue_length; i++) kinds |= (KindSet)1 << task->queue[i];
    return kinds;
}

/* Try every move of one kind. Return false if memory has run out. */
static bool try_moves(GoalSearch *search, int kind, int kept) {
    const GoalTask *task = search->task;
    const Grid *grid = &task->grid;
    int turn = search->turn;
    Position *position = &search->positions[turn];
    int cells_left = CELLS_A_PIECE * (task->queue_length - turn - 1);
    int to_come = count_spin_pieces_to_come(task, turn, kept);
    if (to_come + (kind == task->spin_kind) < position->spins_left) return true;

    KindSet kinds = find_kinds_to_come(task, turn, kept);
    Move landings[MAX_LANDINGS];
    int count = find_landings(grid, position->board, kind, false, task->half_turns, landings);
    for (int i = 0; i < count; i++) {
        Move move = landings[i];
        search->steps++;
        Column after[MAX_WIDTH];
        Column cleared = lock_piece(grid, position->board, move, after);
        bool is_spin = is_wanted_spin(task, position->board, move, cleared, after);
        int spins_left = position->spins_left - is_spin;
        if ((is_spin && !spins_left) || cleared & lowest_rows(task->garbage_rows)) {
            search->line[turn] = move;
            search->is_reached = true;
            return true;
        }
        if (!cells_left || to_come < spins_left) continue;
        if (!cleared && tops_out(grid, after, move, task->queue[turn + 1])) continue;

        int last_cells = CELLS_A_PIECE * max_int(1, spins_left);
        PlacedPiece piece = place_piece(grid, position, move, kinds);
        int needed = last_cells + count_for_nearest_slot(position, &piece, cells_left - last_cells);
        if (needed <= cells_left && task->garbage_rows) {
            needed = max_int(needed, count_cells_to_dig(task, after));
        }
        if (needed > cells_left) continue;

        /* The layer tells boards apart by one number, so that has to hold all the rest. */
        Node node = {.spare = (turn * (MAX_QUEUE + 1) + spins_left) * MAX_KINDS + kept};
        int seen_before = search->seen.count;
        if (add_node(&search->seen, &node, after) == NO_NODE) return false;
        if (search->seen.count == seen_before) continue;
        add_branch(position, (Branch){rank_move(grid, move, needed), move, kept, spins_left});
    }
    return true;
}

static bool expand(GoalSearch *search) {
    const GoalTask *task = search->task;
    Position *position = &search->positions[search->turn];
    int dealt = task->queue[search->turn], spare = position->spare;
    bool may_hold = spare != dealt && (search->turn > 0 || task->may_hold_first);
    if (search->seen.count > task->most_remembered) empty_layer(&search->seen);
    position->untried_count = 0;
    if (!try_moves(search, dealt, spare)) return false;
    return search->is_reached || !may_hold || try_moves(search, spare, dealt);
}

/* Add the best untried move to the line, and set up the position that it leaves. */
static void descend(GoalSearch *search) {
    const Grid *grid = &search->task->grid;
    Position *position = &search->positions[search->turn], *next = position + 1;
    Branch branch = position->untried[--position->untried_count];
    search->line[search->turn++] = branch.move;

    Column cleared = lock_piece(grid, position->board, branch.move, next->board);
    next->spare = branch.spare;
    next->spins_left = branch.spins_left;
    int most_cells = CELLS_A_PIECE * (search->task->queue_length - search->turn - 1);
    KindSet kinds = find_kinds_to_come(search->task, search->turn - 1, branch.spare);
    PlacedPiece piece = place_piece(grid, position, branch.move, kinds);
    int kept = 0;
    for (int i = 0; i < position->slot_count; i++) {
        int needed = count_needed_after(position->slots[i], &piece);
        if (needed > most_cells) continue;
        search->unsorted[kept++] = (OpenSlot){position->slots[i].slot, needed};
    }
    sort_slots(search->unsorted, kept, next);

    int row_count = 0;
    for (int y = 0; y < grid->height; y++) {
        if (!(cleared >> y & 1)) next->first_rows[row_count++] = position->first_rows[y];
    }
    while (row_count < grid->height) next->first_rows[row_count++] = 0;
}

GoalSearch *make_goal_search(const GoalTask *task) {
    size_t turns = (size_t)task->queue_length, slot_count = (size_t)task->slot_count;
    GoalSearch *search = calloc(1, sizeof *search + turns * sizeof(Position));
    if (!search) return NULL;
    search->unsorted = malloc(((turns + 1) * slot_count + 1) * sizeof(OpenSlot));
    if (!search->unsorted) {
        free(search);
        return NULL;
    }
    search->task = task;
    start_layer(&search->seen, task->grid.width);
    for (size_t turn = 0; turn < turns; turn++) {
        search->positions[turn].slots = search->unsorted + (turn + 1) * slot_count;
    }

    Position *first = search->positions;
    copy_board(first->board, task->board, task->grid.width);
    first->spare = task->spare;
    first->spins_left = task->spin_count;
    for (int y = 0; y < task->grid.height; y++) first->first_rows[y] = (Column)1 << y;
    int kept = 0;
    for (const GoalSlot *slot = task->slots; slot < task->slots + slot_count; slot++) {
        int needed = 0;
        for (int x = 0; x < task->grid.width; x++) needed += count_bits(slot->needs[x]);
        if (needed <= MOST_CELLS) search->unsorted[kept++] = (OpenSlot){slot, needed};
    }
    sort_slots(search->unsorted, kept, first);
    return search;
}

void free_goal_search(GoalSearch *search) {
    if (!search) return;
    free_layer(&search->seen);
    free(search->unsorted);
    free(search);
}

Status advance_goal_search(GoalSearch *search, int64_t until, Move *line, int *length) {
    if (!search->has_begun && !expand(search)) return OUT_OF_MEMORY;
    search->has_begun = true;
    while (search->turn >= 0 && !search->is_reached) {
        if (!search->positions[search->turn].untried_count) {
            search->turn--;
        } else if (search->steps >= until) {
            return STOPPED;
        } else {
            descend(search);
            if (!expand(search)) return OUT_OF_MEMORY;
        }
    }
    *length = search->turn + 1;
    memcpy(line, search->line, sizeof search->line);
    return DONE;
}
