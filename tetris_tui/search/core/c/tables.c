/* Reading a task from the integers that c_tables.py writes, in the same order.
 *
 * Every number is checked against its range here, so that no other file needs to: whatever is
 * accepted can be searched without leaving an array or overflowing an integer. */

#include "tables.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SLOT_BOX = 8, /* The width and height of a slot's picture. */
    MAX_KICK = 16,    /* Cells in any direction. */
    MAX_ATTACK = 1 << 20,
    MAX_COUNT = 1 << 30,
    MAX_REMEMBERED = 1 << 20,
    MAX_HAND_COUNT = MAX_TILED_CELLS / CELLS_A_PIECE,
};

/* A weight times an attack times a line's length, for each move of a line, fits in 64 bits. */
static const int64_t MAX_WEIGHT = (int64_t)1 << 30;
static const int64_t MAX_WORTH = (int64_t)1 << 50;

typedef struct {
    const char *next;
    size_t bytes_left;
    bool has_failed;
} Reader;

/* Read a number. If it is missing or out of range, note that and return `least`, which is safe. */
static int64_t read_number(Reader *reader, int64_t least, int64_t most) {
    int64_t number;
    if (reader->bytes_left >= sizeof number) {
        memcpy(&number, reader->next, sizeof number);
        reader->next += sizeof number;
        reader->bytes_left -= sizeof number;
        if (least <= number && number <= most) return number;
    }
    reader->has_failed = true;
    return least;
}

static int read_int(Reader *reader, int least, int most) {
    return (int)read_number(reader, least, most);
}

static bool read_bool(Reader *reader) { return read_number(reader, 0, 1) == 1; }

static int64_t read_weight(Reader *reader) { return read_number(reader, -MAX_WEIGHT, MAX_WEIGHT); }

static int64_t read_worth(Reader *reader) { return read_number(reader, -MAX_WORTH, MAX_WORTH); }

static Offset read_offset(Reader *reader, int least, int most) {
    Offset offset;
    offset.x = read_int(reader, least, most);
    offset.y = read_int(reader, least, most);
    return offset;
}

static Status finish_reading(const Reader *reader) {
    return reader->has_failed || reader->bytes_left ? BAD_TABLES : DONE;
}

/* Read a count of rows, and then each as a number whose bit x is column x. */
static void read_board(Reader *reader, const Grid *grid, Column *board) {
    int height = read_int(reader, 0, grid->height);
    for (int x = 0; x < grid->width; x++) board[x] = 0;
    for (int y = 0; y < height; y++) {
        Column row = (Column)read_int(reader, 0, (1 << grid->width) - 1);
        for (int x = 0; x < grid->width; x++) board[x] |= (row >> x & 1) << y;
    }
}

static void read_shapes(Reader *reader, Shapes *shapes) {
    shapes->kind_count = read_int(reader, 1, MAX_KINDS);
    for (int kind = 0; kind < shapes->kind_count; kind++) {
        for (int facing = 0; facing < FACINGS; facing++) {
            Shape *shape = &shapes->facings[kind][facing];
            *shape = (Shape){0};
            for (int i = 0; i < CELLS_A_PIECE; i++) {
                shape->cells[i] = read_offset(reader, 0, MAX_BOX - 1);
                shape->columns[shape->cells[i].x] |= (Column)1 << shape->cells[i].y;
                shape->width = max_int(shape->width, shape->cells[i].x + 1);
                shape->height = max_int(shape->height, shape->cells[i].y + 1);
            }
            shape->twin = read_int(reader, 0, facing);
            const Shape *twin = &shapes->facings[kind][shape->twin];
            if (memcmp(twin->cells, shape->cells, sizeof shape->cells)) reader->has_failed = true;
        }
    }
}

static void read_turn(Reader *reader, Turn *turn) {
    turn->new_facing = read_int(reader, 0, FACINGS - 1);
    turn->kick_count = read_int(reader, 0, MAX_KICKS);
    for (int i = 0; i < turn->kick_count; i++) {
        Kick *kick = &turn->kicks[i];
        kick->move = read_offset(reader, -MAX_KICK, MAX_KICK);
        for (int is_stuck = 0; is_stuck < 2; is_stuck++) {
            kick->spin_tables[is_stuck] = (uint32_t)read_number(reader, 0, UINT32_MAX);
        }
    }
}

static void read_grid(Reader *reader, Grid *grid) {
    grid->width = read_int(reader, MAX_BOX, MAX_WIDTH);
    grid->height = read_int(reader, MAX_BOX, MAX_HEIGHT);
    grid->all_rows = lowest_rows(grid->height);
    grid->turn_depth = read_int(reader, 0, MAX_BOX);
    grid->garbage_a_piece = read_int(reader, 0, MAX_GARBAGE);
    grid->drops_on_spawn = read_bool(reader);
    grid->spins_by_being_stuck = read_bool(reader);
    grid->has_clutch = read_bool(reader);
    read_board(reader, grid, grid->spawn_cells);
    grid->spawn_rows = used_rows(grid->spawn_cells, grid->width);
    grid->safe_rows = lowest_rows(read_int(reader, 0, grid->height));
    read_shapes(reader, &grid->shapes);
    for (int kind = 0; kind < grid->shapes.kind_count; kind++) {
        Movement *movement = &grid->movements[kind];
        const Shape *shape = &grid->shapes.facings[kind][0];
        movement->spawn.x = read_int(reader, 0, grid->width - shape->width);
        movement->spawn.y = read_int(reader, 0, grid->height - 1);
        movement->spins_by_corners = read_bool(reader);
        for (int facing = 0; facing < FACINGS; facing++) {
            for (int i = 0; i < CORNERS; i++) {
                movement->corners[facing][i] = read_offset(reader, -MAX_BOX, 2 * MAX_BOX);
            }
            for (int i = 0; i < TURNS; i++) read_turn(reader, &movement->turns[facing][i]);
        }
    }
}

/* Note what a slot asks of one cell in its window, if the cell lies there. */
static void add_to_window(SlotShape *shape, int need, Offset cell) {
    int x = cell.x - shape->entrance.x + WINDOW_COLUMNS_ASIDE;
    int y = cell.y - shape->entrance.y + WINDOW_ROWS_BELOW;
    if (x < 0 || x > 2 * WINDOW_COLUMNS_ASIDE || y < 0 || y >= WINDOW_HEIGHT) return;
    uint64_t bit = (uint64_t)1 << (x * WINDOW_HEIGHT + y);
    shape->window_cells |= bit;
    if (need == FILLED) shape->window_blocks |= bit;
}

static void read_slot_shape(Reader *reader, SlotShape *shape) {
    shape->width = read_int(reader, 1, MAX_SLOT_BOX);
    shape->entrance = read_offset(reader, 0, MAX_SLOT_BOX - 1);
    shape->window_cells = shape->window_blocks = 0;
    shape->need_count = read_int(reader, 0, MAX_SLOT_NEEDS);
    for (int i = 0; i < shape->need_count; i++) {
        shape->needs[i].need = read_int(reader, 0, NEEDS - 1);
        shape->needs[i].cell.x = read_int(reader, 0, shape->width - 1);
        shape->needs[i].cell.y = read_int(reader, 0, MAX_SLOT_BOX - 1);
        add_to_window(shape, shape->needs[i].need, shape->needs[i].cell);
    }
    for (int i = 0; i < CELLS_A_PIECE; i++) {
        shape->cells[i].x = read_int(reader, 0, shape->width - 1);
        shape->cells[i].y = read_int(reader, 0, MAX_SLOT_BOX - 1);
    }
}

static void read_weights(Reader *reader, Weights *weights) {
    int64_t *in_order[] = {
        &weights->height,        &weights->high_middle,        &weights->hole,
        &weights->overhang,      &weights->holed_row,          &weights->cover,
        &weights->transition,    &weights->well_row,           &weights->garbage_cover,
        &weights->garbage_gap,   &weights->next_garbage_cover, &weights->back_to_back,
        &weights->early_attack,  &weights->cancelled_row,      &weights->risen_row,
        &weights->dug_row,       &weights->spared_piece,       &weights->lost,
    };
    for (size_t i = 0; i < sizeof in_order / sizeof *in_order; i++) {
        *in_order[i] = read_weight(reader);
    }
}

static void read_evaluation(Reader *reader, const Grid *grid, Evaluation *evaluation) {
    read_weights(reader, &evaluation->weights);
    evaluation->half_height = read_int(reader, 0, grid->height);
    evaluation->useful_well_rows = read_int(reader, 0, MAX_HEIGHT);
    evaluation->ready_slot_rows = read_int(reader, 1, MOST_ROWS);
    evaluation->seeks_triples = read_bool(reader);
    for (int x = 0; x < grid->width; x++) evaluation->well_worths[x] = read_weight(reader);
    for (int y = 0; y <= 2 * grid->height; y++) evaluation->dangers[y] = read_worth(reader);
    for (int step = 0; step <= grid->height; step++) {
        int64_t worth = read_worth(reader);
        evaluation->step_worths[MAX_HEIGHT + step] = worth;
        evaluation->step_worths[MAX_HEIGHT - step] = worth;
    }
    for (int kind = 0; kind < grid->shapes.kind_count; kind++) {
        evaluation->held_worths[kind] = read_weight(reader);
        evaluation->waste_worths[kind] = read_weight(reader);
    }
    evaluation->wanted_slot_count = read_int(reader, 0, MAX_WANTED_SLOTS);
    for (int i = 0; i < evaluation->wanted_slot_count; i++) {
        WantedSlot *slot = &evaluation->wanted_slots[i];
        for (int rows = 0; rows <= MOST_ROWS; rows++) slot->worths[rows] = read_weight(reader);
        slot->shape_count = read_int(reader, 0, MAX_SLOT_SHAPES);
        for (int j = 0; j < slot->shape_count; j++) read_slot_shape(reader, &slot->shapes[j]);
    }
}

/* Read the results of all the tables, and then the links between them. */
static void read_clear_tables(Reader *reader, ClearTable *tables, int count) {
    for (int i = 0; i < count; i++) {
        for (int type = 0; type < CLEAR_TYPES; type++) {
            ClearResult *result = &tables[i].results[type];
            result->worth = read_worth(reader);
            result->attack = read_int(reader, 0, MAX_ATTACK);
            result->sure_attack = read_int(reader, 0, MAX_ATTACK);
            result->is_difficult = read_bool(reader);
        }
    }
    for (int i = 0; i < count; i++) {
        tables[i].next_table_if_no_clear = read_int(reader, 0, count - 1);
        for (int type = 0; type < CLEAR_TYPES; type++) {
            tables[i].results[type].next_table = read_int(reader, 0, count - 1);
        }
    }
}

static Move read_move(Reader *reader, const Grid *grid) {
    Move move;
    move.kind = (int8_t)read_int(reader, 0, grid->shapes.kind_count - 1);
    move.facing = (int8_t)read_int(reader, 0, FACINGS - 1);
    const Shape *shape = &grid->shapes.facings[move.kind][move.facing];
    move.x = (int8_t)read_int(reader, 0, grid->width - shape->width);
    move.y = (int8_t)read_int(reader, 0, grid->height - shape->height);
    move.spin = (int8_t)read_int(reader, 0, SPINS - 1);
    return move;
}

static void read_position(Reader *reader, BeamTask *task) {
    const Grid *grid = &task->grid;
    int last_kind = grid->shapes.kind_count - 1;
    read_board(reader, grid, task->board);
    read_board(reader, grid, task->kept_well);
    task->nodes = read_int(reader, 0, MAX_COUNT);
    task->garbage_rows = read_int(reader, 0, grid->height);
    task->rows_to_goal = read_int(reader, 0, MAX_COUNT);
    task->heavy = read_bool(reader);
    task->has_chain = read_bool(reader);
    task->goal_is_garbage = read_bool(reader);

    task->queue_length = read_int(reader, 0, MAX_QUEUE);
    for (int i = 0; i < task->queue_length; i++) task->queue[i] = read_int(reader, 0, last_kind);
    task->first_move_count = read_int(reader, 0, MAX_FIRST_MOVES);
    for (int i = 0; i < task->first_move_count; i++) {
        task->first_moves[i] = read_move(reader, grid);
        task->spares[i] = read_int(reader, NO_KIND, last_kind);
    }
    task->always_tried_count = read_int(reader, 0, task->queue_length);
    for (int i = 0; i < task->always_tried_count; i++) {
        task->always_tried[i] = read_move(reader, grid);
    }

    task->garbage_hole_count = read_int(reader, 0, MAX_GARBAGE);
    for (int i = 0; i < task->garbage_hole_count; i++) {
        task->garbage_holes[i] = read_int(reader, 0, grid->width - 1);
    }
    int most_rows = task->garbage_hole_count ? task->garbage_hole_count : grid->height;
    int arrived = 0;
    for (int i = 0; i <= task->queue_length; i++) {
        arrived = task->garbage_arrived[i] = read_int(reader, arrived, most_rows);
    }
}

Status read_beam_task(BeamTask *task, const char *bytes, size_t size) {
    Reader reader = {bytes, size, false};
    read_grid(&reader, &task->grid);
    read_evaluation(&reader, &task->grid, &task->evaluation);
    int table_count = read_int(&reader, 1, MAX_CLEAR_TABLES);
    task->clear_tables = malloc((size_t)table_count * sizeof(ClearTable));
    if (!task->clear_tables) return OUT_OF_MEMORY;
    read_clear_tables(&reader, task->clear_tables, table_count);
    read_position(&reader, task);
    return finish_reading(&reader);
}

Status read_goal_task(GoalTask *task, const char *bytes, size_t size) {
    Reader reader = {bytes, size, false};
    read_grid(&reader, &task->grid);
    const Grid *grid = &task->grid;
    int last_kind = grid->shapes.kind_count - 1;
    read_board(&reader, grid, task->board);
    task->spare = read_int(&reader, 0, last_kind);
    task->queue_length = read_int(&reader, 1, MAX_QUEUE);
    for (int i = 0; i < task->queue_length; i++) task->queue[i] = read_int(&reader, 0, last_kind);
    task->half_turns = read_bool(&reader);
    task->may_hold_first = read_bool(&reader);
    task->most_remembered = read_int(&reader, 0, MAX_REMEMBERED);

    task->garbage_rows = read_int(&reader, 0, grid->height);
    task->spin_kind = read_int(&reader, NO_KIND, last_kind);
    task->spin_count = read_int(&reader, task->spin_kind == NO_KIND ? 0 : 1, MAX_QUEUE);
    task->least_spin = read_int(&reader, 0, SPINS - 1);
    task->spin_rows = read_int(&reader, 0, MOST_ROWS);
    task->is_donation = read_bool(&reader);

    task->slot_count = read_int(&reader, 0, MAX_GOAL_SLOTS);
    task->slots = malloc((size_t)max_int(1, task->slot_count) * sizeof(GoalSlot));
    if (!task->slots) return OUT_OF_MEMORY;
    for (int i = 0; i < task->slot_count && !reader.has_failed; i++) {
        task->slots[i].kind = read_int(&reader, NO_KIND, last_kind);
        read_board(&reader, grid, task->slots[i].empty);
        read_board(&reader, grid, task->slots[i].needs);
    }
    return finish_reading(&reader);
}

Status read_tiling_task(TilingTask *task, const char *bytes, size_t size) {
    Reader reader = {bytes, size, false};
    read_shapes(&reader, &task->shapes);
    task->may_split = read_bool(&reader);
    for (int kind = 0; kind < task->shapes.kind_count; kind++) {
        task->hand[kind] = read_int(&reader, 0, MAX_HAND_COUNT);
    }
    task->cell_count = 0;
    int height = read_int(&reader, 0, MAX_HEIGHT);
    for (int y = 0; y < height; y++) {
        for (int row = read_int(&reader, 0, (1 << MAX_WIDTH) - 1); row; row &= row - 1) {
            if (task->cell_count == MAX_TILED_CELLS) return BAD_TABLES;
            task->cells[task->cell_count++] = (Offset){lowest_bit((uint64_t)row), y};
        }
    }
    return finish_reading(&reader);
}
