/* The beam search. See beam.py, whose methods have the names of these functions. */

#include <stdlib.h>
#include <string.h>

#include "layer.h"

enum { EXPANSIONS_A_CHECK_IN = 512, FIRST_HISTORY_CAPACITY = 1024, MOST_NODES_RESERVED = 1 << 15 };

/* A move of a node that was expanded. Its children's lines lead back through it. */
typedef struct {
    Step step;
    int earlier_steps;
} HistoryEntry;

/* The end of the best line after one first move. */
typedef struct {
    int depth;
    int64_t first_worth;
    Node node;
} BestLine;

struct Beam {
    const BeamTask *task;
    const Grid *grid;
    Status status;
    bool (*should_stop)(void *);
    void *its_argument;
    int expansions;

    int depth;
    Layer layer, last_layer;
    HistoryEntry *history;
    int history_count, history_capacity;
    BestLine best_lines[MAX_FIRST_MOVES];
    Move landings[MAX_LANDINGS], sensible_landings[MAX_LANDINGS];
};

/* A node whose children are being made, with what all of them need to know of its board. */
typedef struct {
    const Node *node;
    int steps; /* Its own entry in the history. */
    Column board[MAX_WIDTH + MAX_BOX]; /* Empty columns follow, so that every box has four. */
    Column sky[MAX_WIDTH + MAX_BOX];
    Column coverable[MAX_WIDTH + MAX_BOX];
    Column full_before[MAX_WIDTH + 1]; /* The rows that are full to the left of a column, */
    Column full_from[MAX_WIDTH + 1];   /* and those that are full from it to the right wall. */
    Column used_rows;
} Parent;

static void survey_parent(const BeamTask *task, const Column *board, Parent *parent) {
    int width = task->grid.width;
    parent->full_before[0] = parent->full_from[width] = task->grid.all_rows;
    parent->used_rows = 0;
    for (int x = 0, mirrored = width - 1; x < width; x++, mirrored--) {
        Column solid = lowest_rows(column_height(board[x]));
        parent->board[x] = board[x];
        parent->sky[x] = ~solid;
        parent->coverable[x] = solid << 1 | 1; /* The cell that has the stack straight under it. */
        parent->full_before[x + 1] = parent->full_before[x] & board[x];
        parent->full_from[mirrored] = parent->full_from[mirrored + 1] & board[mirrored];
        parent->used_rows |= board[x];
    }
    for (int x = width; x < width + MAX_BOX; x++) {
        parent->board[x] = parent->sky[x] = parent->coverable[x] = 0;
    }
    /* The top of a triple's slot is two rows over a hole, and one column to its side. */
    for (int x = 0; x < width - 1 && task->evaluation.seeks_triples; x++) {
        parent->coverable[x] |= ~(parent->sky[x + 1] | board[x + 1]) << 2;
        parent->coverable[x + 1] |= ~(parent->sky[x] | board[x]) << 2;
    }
}

static inline const Shape *shape_of(const Grid *grid, Move move) {
    return &grid->shapes.facings[move.kind][move.facing];
}

static bool touches(const Grid *grid, Move move, const Column *cells) {
    const Shape *shape = shape_of(grid, move);
    Column touched = 0;
    for (int dx = 0; dx < shape->width; dx++) {
        touched |= cells[move.x + dx] & shape->columns[dx] << move.y;
    }
    return touched != 0;
}

/* Return the rows that are full after a move. */
static inline Column find_cleared_rows(const Grid *grid, const Parent *parent, Move move) {
    const Shape *shape = shape_of(grid, move);
    Column rows = parent->full_before[move.x] & parent->full_from[move.x + shape->width];
    for (int dx = 0; rows && dx < shape->width; dx++) {
        rows &= parent->board[move.x + dx] | shape->columns[dx] << move.y;
    }
    return rows;
}

/* Placing a piece */

/* Push a board up by a row of garbage. Tell whether it still fits under the ceiling. */
static bool raise_board(const Grid *grid, Column *board, int hole) {
    bool fits = !(used_rows(board, grid->width) >> (grid->height - 1));
    for (int x = 0; x < grid->width; x++) {
        board[x] = (board[x] << 1 | (x == hole ? 0 : 1)) & grid->all_rows;
    }
    return fits;
}

/* Update a child whose move has cleared nothing. Tell whether its board still fits. */
static inline bool let_garbage_rise(const Beam *beam, Node *child, Column *board) {
    const BeamTask *task = beam->task;
    LineState *state = &child->state;
    int waiting = task->garbage_arrived[beam->depth] - state->garbage_gone;
    int rising = min_int(waiting, beam->grid->garbage_a_piece);
    bool fits = true;
    if (task->garbage_hole_count) {
        const int *holes = task->garbage_holes + state->garbage_gone;
        for (int i = 0; i < rising; i++) fits = raise_board(beam->grid, board, holes[i]) && fits;
        state->garbage_rows = min_int(state->garbage_rows + rising, beam->grid->height);
    } else {
        state->unseen_rows += rising;
    }
    state->garbage_gone += rising;
    state->clear_table = task->clear_tables[state->clear_table].next_table_if_no_clear;
    child->earned += task->evaluation.weights.risen_row * rising
                     + task->evaluation.waste_worths[child->last_step.move.kind];
    return fits;
}

/* Update a child whose move has filled these rows, and clear them from its board. */
static void clear(const Beam *beam, Node *child, Column *board, Column cleared) {
    const BeamTask *task = beam->task;
    const Weights *weights = &task->evaluation.weights;
    LineState *state = &child->state;
    Move move = child->last_step.move;
    remove_rows(board, beam->grid->width, cleared);

    int rows = count_bits(cleared), dug = count_bits(cleared & lowest_rows(state->garbage_rows));
    bool is_perfect = !used_rows(board, beam->grid->width) && !state->unseen_rows;
    int type = (min_int(rows, MOST_ROWS) - 1) * SPINS + move.spin;
    type = 2 * type + (is_perfect ? 1 : 0);
    type = 2 * type + (dug ? 1 : 0);
    const ClearResult *result = &task->clear_tables[state->clear_table].results[type];

    int waiting = task->garbage_arrived[beam->depth] - state->garbage_gone;
    int attack_counted = task->garbage_hole_count ? result->attack : result->sure_attack;
    int cancelled = min_int(waiting, attack_counted);
    child->earned += result->worth
                     + (result->is_difficult ? 0 : task->evaluation.waste_worths[move.kind])
                     + weights->dug_row * dug + weights->cancelled_row * cancelled
                     + weights->early_attack * result->attack * (task->queue_length - beam->depth);
    child->last_step.attack = result->attack;
    state->clear_table = result->next_table;
    state->garbage_gone += cancelled;
    state->garbage_rows -= dug;
    state->rows_to_goal = max_int(0, state->rows_to_goal - (task->goal_is_garbage ? dug : rows));
}

static bool blocks_spawn(const Grid *grid, const Column *board, int height, int unseen_rows) {
    if (!(lowest_rows(height) << unseen_rows & grid->spawn_rows)) return false;
    Column blocked = 0;
    for (int x = 0; x < grid->width; x++) blocked |= board[x] << unseen_rows & grid->spawn_cells[x];
    return blocked != 0;
}

static bool has_won(const Beam *beam, const Node *node) {
    return beam->task->rows_to_goal > 0 && node->state.rows_to_goal == 0;
}

/* Make the node that a move leads to, and its board, which needs room for a parent's. */
static void place(const Beam *beam, const Parent *parent, Move move, int spare, Node *child,
                  Column *board) {
    const BeamTask *task = beam->task;
    const Grid *grid = beam->grid;
    const Evaluation *evaluation = &task->evaluation;
    const Shape *shape = shape_of(grid, move);
    const LineState *state = &child->state;
    *child = *parent->node;
    child->spare = spare;
    child->last_step = (Step){move, 0};
    child->earlier_steps = parent->steps;
    memcpy(board, parent->board, sizeof parent->board);
    for (int dx = 0; dx < MAX_BOX; dx++) board[move.x + dx] |= shape->columns[dx] << move.y;

    Column piece_rows = lowest_rows(shape->height) << move.y;
    Column cleared = find_cleared_rows(grid, parent, move);
    bool is_lost = !(piece_rows & grid->safe_rows);
    if (cleared) {
        clear(beam, child, board, cleared);
    } else if (!let_garbage_rise(beam, child, board)) {
        is_lost = true;
    }
    if (has_won(beam, child)) {
        int pieces_spared = task->queue_length - beam->depth + 1;
        child->worth = child->earned + evaluation->weights.spared_piece * pieces_spared;
        return;
    }

    bool may_have_moved = cleared || task->garbage_hole_count;
    int height = column_height(may_have_moved ? used_rows(board, grid->width)
                                              : parent->used_rows | piece_rows);
    bool is_saved_by_clutch = cleared && grid->has_clutch;
    if (is_lost || (!is_saved_by_clutch && blocks_spawn(grid, board, height, state->unseen_rows))) {
        child->earned += evaluation->weights.lost;
    }
    int waiting = task->garbage_arrived[beam->depth] - state->garbage_gone;
    int to_come = min_int(waiting + state->unseen_rows, grid->height);
    child->worth = child->earned + weigh_board(grid, evaluation, board, state->garbage_rows)
                   + evaluation->dangers[height + to_come]
                   + (spare == NO_KIND ? 0 : evaluation->held_worths[spare]);
}

/* Keeping the results */

static void record(Beam *beam, const Node *node, int depth) {
    BestLine *best = &beam->best_lines[node->first];
    if (depth > best->depth || (depth == best->depth && node->worth >= best->node.worth)) {
        best->depth = depth;
        best->node = *node;
    }
}

/* Return the index of the node that the layer keeps for this board, or NO_NODE. */
static int add_to_layer(Beam *beam, const Node *node, const Column *board) {
    if (beam->status != DONE) return NO_NODE;
    if (has_won(beam, node)) {
        record(beam, node, beam->task->queue_length);
        return NO_NODE;
    }
    int index = add_node(&beam->layer, node, board);
    if (index == NO_NODE) beam->status = OUT_OF_MEMORY;
    return index;
}

/* Put a node of the last layer into the history, so that its children can lead back to it. */
static void make_parent(Beam *beam, int index, Parent *parent) {
    const Node *node = &beam->last_layer.nodes[index];
    parent->node = node;
    parent->steps = NO_NODE;
    survey_parent(beam->task, board_of(&beam->last_layer, index), parent);
    if (beam->history_count == beam->history_capacity) {
        int capacity = max_int(FIRST_HISTORY_CAPACITY, 2 * beam->history_capacity);
        HistoryEntry *history = realloc(beam->history, (size_t)capacity * sizeof *history);
        if (!history) {
            beam->status = OUT_OF_MEMORY;
            return;
        }
        beam->history = history;
        beam->history_capacity = capacity;
    }
    parent->steps = beam->history_count++;
    beam->history[parent->steps] = (HistoryEntry){node->last_step, node->earlier_steps};
}

static void write_result(const Beam *beam, const BestLine *best, BeamResult *result) {
    result->depth = best->depth;
    result->worth = best->node.worth;
    result->first_worth = best->first_worth;
    int count = 1;
    for (int i = best->node.earlier_steps; i != NO_NODE; i = beam->history[i].earlier_steps) {
        count++;
    }
    result->step_count = count;
    result->steps[--count] = best->node.last_step;
    for (int i = best->node.earlier_steps; i != NO_NODE; i = beam->history[i].earlier_steps) {
        result->steps[--count] = beam->history[i].step;
    }
}

/* Choosing the moves to try. Each filter returns how many it has kept. */

static int keep_well_open(const Beam *beam, const Parent *parent, Move *landings, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        Move move = landings[i];
        int rows = count_bits(find_cleared_rows(beam->grid, parent, move));
        bool is_worth_it = rows >= (move.spin ? 1 : MOST_ROWS);
        if (is_worth_it || !touches(beam->grid, move, beam->task->kept_well)) {
            landings[kept++] = move;
        }
    }
    return kept;
}

static int keep_sensible(const Beam *beam, const Parent *parent, const Move *landings, int count,
                         Move *sensible) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        Move move = landings[i];
        const Shape *shape = shape_of(beam->grid, move);
        int covered_count = 0;
        Column wrongly_covered = 0;
        for (int dx = 0; dx < MAX_BOX; dx++) {
            Column cells = shape->columns[dx] << move.y;
            Column covered = cells >> 1 & ~cells & parent->sky[move.x + dx];
            covered_count += count_bits(covered);
            wrongly_covered |= covered & ~parent->coverable[move.x + dx];
        }
        /* Whether a move is kept is hard to predict, so this avoids branching on it. */
        bool is_tidy = (covered_count <= 1) & !wrongly_covered;
        bool is_sensible = is_tidy | (find_cleared_rows(beam->grid, parent, move) != 0);
        sensible[kept] = move;
        kept += is_sensible;
    }
    return kept;
}

/* The search */

/* Place a piece in every sensible way, and return how many those were. */
static int expand(Beam *beam, const Parent *parent, int kind, int spare) {
    if (++beam->expansions % EXPANSIONS_A_CHECK_IN == 0 && beam->status == DONE) {
        if (beam->should_stop(beam->its_argument)) beam->status = STOPPED;
    }
    Move *landings = beam->landings;
    bool half_turns = false; /* The beam makes none after its first move. */
    int count =
        find_landings(beam->grid, parent->board, kind, beam->task->heavy, half_turns, landings);
    if (used_rows(beam->task->kept_well, beam->grid->width)) {
        count = keep_well_open(beam, parent, landings, count);
    }
    int sensible_count = keep_sensible(beam, parent, landings, count, beam->sensible_landings);
    if (sensible_count) {
        landings = beam->sensible_landings;
        count = sensible_count;
    }

    for (int i = 0; i < count; i++) {
        Node child;
        Column board[MAX_WIDTH + MAX_BOX];
        place(beam, parent, landings[i], spare, &child, board);
        add_to_layer(beam, &child, board);
    }
    return count;
}

/* Put the next of the moves that are always tried into the layer, and return its node's index. */
static int follow(Beam *beam, int index, int dealt) {
    if (beam->depth > beam->task->always_tried_count) return NO_NODE;
    Move move = beam->task->always_tried[beam->depth - 1];
    Parent parent;
    make_parent(beam, index, &parent);
    if (move.kind != dealt && move.kind != parent.node->spare) return NO_NODE;
    if (touches(beam->grid, move, parent.board)) return NO_NODE;
    Node child;
    Column board[MAX_WIDTH + MAX_BOX];
    place(beam, &parent, move, move.kind == dealt ? parent.node->spare : dealt, &child, board);
    return add_to_layer(beam, &child, board);
}

/* Make the first layer. Return the node that `always_tried` goes on from, or NO_NODE. */
static int play_first_moves(Beam *beam) {
    const BeamTask *task = beam->task;
    Node root = {
        .earned = task->has_chain ? task->evaluation.weights.back_to_back : 0,
        .state = {.garbage_rows = task->garbage_rows, .rows_to_goal = task->rows_to_goal},
    };
    Parent parent = {.node = &root, .steps = NO_NODE};
    survey_parent(task, task->board, &parent);
    int followed = NO_NODE;
    for (int i = 0; i < task->first_move_count; i++) {
        Node child;
        Column board[MAX_WIDTH + MAX_BOX];
        root.first = i;
        place(beam, &parent, task->first_moves[i], task->spares[i], &child, board);
        beam->best_lines[i] = (BestLine){0, child.worth, child};
        int index = add_to_layer(beam, &child, board);
        if (i == 0 && task->always_tried_count) followed = index;
    }
    return followed;
}

/* Make the next layer from the best nodes of the last, beginning with the one that is followed. */
static void expand_layer(Beam *beam, int kind, int followed) {
    const BeamTask *task = beam->task;
    /* Growing step by step would cost more. */
    int expected_count = min_int(task->nodes / task->queue_length, MOST_NODES_RESERVED);
    if (!reserve_nodes(&beam->layer, expected_count)) beam->status = OUT_OF_MEMORY;
    rank_nodes(&beam->last_layer);
    int index = followed == NO_NODE ? pop_best_node(&beam->last_layer) : followed;
    int64_t spent = 0;
    while (index != NO_NODE && beam->status == DONE) {
        Parent parent;
        make_parent(beam, index, &parent);
        int spare = parent.node->spare;
        spent += expand(beam, &parent, kind, spare);
        if (spare != kind && spare != NO_KIND) spent += expand(beam, &parent, spare, kind);
        if (spent * task->queue_length >= task->nodes) return;
        index = pop_best_node(&beam->last_layer);
        if (index == followed) index = pop_best_node(&beam->last_layer);
    }
}

static void run(Beam *beam) {
    const BeamTask *task = beam->task;
    int followed = play_first_moves(beam);
    for (beam->depth = 1; beam->depth <= task->queue_length; beam->depth++) {
        if (beam->status != DONE) return;
        Layer spent_layer = beam->last_layer;
        beam->last_layer = beam->layer;
        beam->layer = spent_layer;
        empty_layer(&beam->layer);

        int kind = task->queue[beam->depth - 1];
        expand_layer(beam, kind, followed);
        if (followed != NO_NODE) followed = follow(beam, followed, kind);
        for (int i = 0; i < beam->layer.count; i++) {
            record(beam, &beam->layer.nodes[i], beam->depth);
        }
    }
}

Beam *make_beam(void) { return calloc(1, sizeof(Beam)); }

void free_beam(Beam *beam) {
    if (!beam) return;
    free_layer(&beam->layer);
    free_layer(&beam->last_layer);
    free(beam);
}

Status search_beam(Beam *beam, const BeamTask *task, BeamResult *results,
                   bool (*should_stop)(void *), void *its_argument) {
    beam->task = task;
    beam->grid = &task->grid;
    beam->status = DONE;
    beam->should_stop = should_stop;
    beam->its_argument = its_argument;
    beam->expansions = beam->depth = beam->history_count = beam->history_capacity = 0;
    start_layer(&beam->layer, task->grid.width);
    start_layer(&beam->last_layer, task->grid.width);
    beam->history = NULL;

    run(beam);
    Status status = beam->status;
    for (int i = 0; i < task->first_move_count && status == DONE; i++) {
        write_result(beam, &beam->best_lines[i], &results[i]);
    }
    free(beam->history);
    int allocated = max_int(beam->layer.allocated, beam->last_layer.allocated);
    if (status == OUT_OF_MEMORY || allocated > MOST_NODES_RESERVED) {
        free_layer(&beam->layer);
        free_layer(&beam->last_layer);
    }
    return status;
}
