/* The worth of a board. See evaluation.py and slots.py. */

#include <string.h>

#include "search.h"

/* This many columns stand on each side of a stack, for looking past its walls. */
enum { MARGIN = 2 };

/* A board, with what one pass over its columns finds out. */
typedef struct {
    Column board_with_margins[MARGIN + MAX_WIDTH + MARGIN]; /* The margins are empty, */
    Column sky_with_margins[MARGIN + MAX_WIDTH + MARGIN];   /* and have no sky. */
    int heights[MAX_WIDTH];
    uint32_t holed_columns;
    Column used_rows, rows_with_two_gaps;
    int transitions, well;
    int64_t steps_worth; /* With the well counted like any other column. */
} Stack;

static inline Column board_at(const Stack *stack, int x) {
    return stack->board_with_margins[MARGIN + x];
}

static inline Column sky_at(const Stack *stack, int x) {
    return stack->sky_with_margins[MARGIN + x];
}

static inline Column holes_at(const Stack *stack, int x) {
    return lowest_rows(stack->heights[x]) ^ board_at(stack, x);
}

static inline int64_t weigh_step(const Evaluation *evaluation, int left_height, int right_height) {
    return evaluation->step_worths[MAX_HEIGHT + left_height - right_height];
}

static void survey(const Grid *grid, const Evaluation *evaluation, const Column *board,
                   Stack *stack) {
    const int width = grid->width;
    const Column all_rows = grid->all_rows;
    Column used = 0, with_a_gap = 0, with_two_gaps = 0, last_column = board[0];
    uint32_t holed_columns = 0;
    int last_height = column_height(board[0]), lowest = MAX_HEIGHT * MAX_WIDTH;
    /* Every row counts as if it had the two transitions of an empty one, at its walls. */
    int transitions = -count_bits(board[0]) - count_bits(board[width - 1]);
    int64_t steps_worth = 0;
    for (int x = 0; x < width; x++) {
        Column column = board[x];
        int height = column_height(column);
        Column solid = lowest_rows(height);
        stack->board_with_margins[MARGIN + x] = column;
        stack->sky_with_margins[MARGIN + x] = all_rows ^ solid;
        stack->heights[x] = height;
        holed_columns |= (uint32_t)(solid != column) << x;
        used |= column;
        with_two_gaps |= with_a_gap & ~column;
        with_a_gap |= ~column;
        transitions += count_bits(column ^ last_column);
        steps_worth += weigh_step(evaluation, last_height, height);
        lowest = min_int(lowest, height * MAX_WIDTH + x); /* Of equal columns, the leftmost. */
        last_column = column;
        last_height = height;
    }
    for (int i = 0; i < MARGIN; i++) {
        stack->board_with_margins[i] = stack->board_with_margins[MARGIN + width + i] = 0;
        stack->sky_with_margins[i] = stack->sky_with_margins[MARGIN + width + i] = 0;
    }
    stack->holed_columns = holed_columns;
    stack->used_rows = used;
    stack->rows_with_two_gaps = with_two_gaps;
    stack->transitions = transitions;
    stack->well = lowest % MAX_WIDTH;
    stack->steps_worth = steps_worth;
}

/* Return the column of a row's leftmost empty cell. */
static int find_hole(const Column *board, int width, int y) {
    int x = 0;
    while (x < width - 1 && board[x] >> y & 1) x++;
    return x;
}

static int64_t weigh_garbage(const Weights *weights, const Column *board, int width,
                             int garbage_rows) {
    Column garbage = lowest_rows(garbage_rows);
    int hole = find_hole(board, width, garbage_rows - 1);
    Column covering = board[hole] & ~garbage;
    int gaps = 0;
    for (int x = 0; x < width; x++) gaps += count_bits(covering & ~board[x]);
    int64_t worth = weights->garbage_cover * count_bits(covering) + weights->garbage_gap * gaps;

    Column blocks_below = board[hole] & garbage;
    if (blocks_below) {
        int next_hole = find_hole(board, width, column_height(blocks_below) - 1);
        worth += weights->next_garbage_cover * count_bits(board[next_hole] & ~garbage);
    }
    return worth;
}

/* A slot on a board. */
typedef struct {
    const SlotShape *shape; /* NULL if there is none. */
    Offset position;
} Slot;

static bool fits_slot(const Grid *grid, const Stack *stack, Slot slot) {
    Offset position = slot.position;
    if (position.x < 0 || position.x + slot.shape->width > grid->width || position.y < 0) {
        return false;
    }
    for (int i = 0; i < slot.shape->need_count; i++) {
        Offset cell = slot.shape->needs[i].cell;
        int x = position.x + cell.x;
        Column by_need[NEEDS] = {
            [FILLED] = board_at(stack, x),
            [UNFILLED] = grid->all_rows ^ board_at(stack, x),
            [OPEN] = sky_at(stack, x),
        };
        if (!(by_need[slot.shape->needs[i].need] >> position.y >> cell.y & 1)) return false;
    }
    return true;
}

static inline uint64_t window_around(const Stack *stack, int x, int y) {
    uint64_t window = 0;
    for (int dx = WINDOW_COLUMNS_ASIDE; dx >= -WINDOW_COLUMNS_ASIDE; dx--) {
        Column cells = board_at(stack, x + dx) << WINDOW_ROWS_BELOW >> y;
        window = window << WINDOW_HEIGHT | (cells & lowest_rows(WINDOW_HEIGHT));
    }
    return window;
}

static bool is_lower(Offset a, Offset b) { return a.y < b.y || (a.y == b.y && a.x < b.x); }

/* Try every shape of every wanted slot at one entrance, and keep the lowest slot of each kind. */
static bool try_entrance(const Grid *grid, const Evaluation *evaluation, const Stack *stack,
                         Offset entrance, Slot *lowest) {
    /* The window rules nearly every shape out with one comparison. */
    uint64_t window = window_around(stack, entrance.x, entrance.y);
    bool has_found = false;
    for (int i = 0; i < evaluation->wanted_slot_count; i++) {
        const WantedSlot *wanted = &evaluation->wanted_slots[i];
        const SlotShape *end = wanted->shapes + wanted->shape_count;
        for (const SlotShape *shape = wanted->shapes; shape < end; shape++) {
            if ((window & shape->window_cells) != shape->window_blocks) continue;
            Slot slot = {shape, {entrance.x - shape->entrance.x, entrance.y - shape->entrance.y}};
            if (!fits_slot(grid, stack, slot)) continue;
            Slot *best = &lowest[i];
            bool is_first = !best->shape || is_lower(slot.position, best->position)
                            || (!is_lower(best->position, slot.position) && shape < best->shape);
            if (is_first) *best = slot;
            has_found = true;
        }
    }
    return has_found;
}

/* Find the lowest slot of each wanted kind. Tell whether there is any. */
static bool find_slots(const Grid *grid, const Evaluation *evaluation, const Stack *stack,
                       Slot *lowest) {
    bool has_found = false;
    for (int i = 0; i < MAX_WANTED_SLOTS; i++) lowest[i].shape = NULL;
    for (uint32_t columns = stack->holed_columns; columns; columns &= columns - 1) {
        int x = lowest_bit(columns);
        Column entrances = holes_at(stack, x) & (sky_at(stack, x - 1) | sky_at(stack, x + 1));
        for (; entrances; entrances &= entrances - 1) {
            Offset entrance = {x, lowest_bit(entrances)};
            if (try_entrance(grid, evaluation, stack, entrance, lowest)) has_found = true;
        }
    }
    return has_found;
}

/* A slot that is ready is filled and cleared in `stack`, or its overhang would count as a flaw. */
static int64_t weigh_slots(const Grid *grid, const Evaluation *evaluation, Stack *stack) {
    Slot slots[MAX_WANTED_SLOTS];
    if (!find_slots(grid, evaluation, stack, slots)) return 0;
    int64_t worth = 0;
    for (int i = 0; i < evaluation->wanted_slot_count; i++) {
        Slot slot = slots[i];
        if (!slot.shape) continue;
        Column filled[MAX_WIDTH];
        memcpy(filled, stack->board_with_margins + MARGIN, sizeof filled);
        for (int j = 0; j < CELLS_A_PIECE; j++) {
            Column cell = (Column)1 << slot.position.y << slot.shape->cells[j].y;
            filled[slot.position.x + slot.shape->cells[j].x] |= cell & grid->all_rows;
        }
        Column cleared = full_rows(filled, grid->width);
        worth += evaluation->wanted_slots[i].worths[min_int(count_bits(cleared), MOST_ROWS)];
        if (count_bits(cleared) >= evaluation->ready_slot_rows) {
            remove_rows(filled, grid->width, cleared);
            survey(grid, evaluation, filled, stack);
            find_slots(grid, evaluation, stack, slots);
        }
    }
    return worth;
}

static int64_t weigh_holes(const Weights *weights, const Stack *stack) {
    int hole_count = 0, tuckable_count = 0, cover_count = 0;
    Column holed_rows = 0;
    for (uint32_t columns = stack->holed_columns; columns; columns &= columns - 1) {
        int x = lowest_bit(columns);
        Column holes = holes_at(stack, x);
        Column open_on_left = sky_at(stack, x - 1) & sky_at(stack, x - 2);
        Column open_on_right = sky_at(stack, x + 1) & sky_at(stack, x + 2);
        Column tuckable = holes & (open_on_left | open_on_right);
        Column two_rows_above = holes << 1 | holes << 2;
        Column four_rows_above = two_rows_above | two_rows_above << 2;
        hole_count += count_bits(holes);
        tuckable_count += count_bits(tuckable);
        cover_count += count_bits(four_rows_above & board_at(stack, x));
        holed_rows |= holes ^ tuckable;
    }
    return weights->hole * hole_count + weights->overhang * tuckable_count
           + weights->holed_row * count_bits(holed_rows) + weights->cover * cover_count;
}

static int64_t weigh_surface(const Grid *grid, const Evaluation *evaluation, const Stack *stack) {
    const Weights *weights = &evaluation->weights;
    int well = stack->well;
    if (!sky_at(stack, well)) return 0; /* Every column reaches the ceiling. */
    int64_t worth = weights->transition * stack->transitions + stack->steps_worth;

    /* The well is no bump: its two neighbours are compared with each other. */
    const int *height = &stack->heights[well];
    bool has_left = well > 0, has_right = well < grid->width - 1;
    if (has_left) worth -= weigh_step(evaluation, height[-1], height[0]);
    if (has_right) worth -= weigh_step(evaluation, height[0], height[1]);
    if (has_left && has_right) worth += weigh_step(evaluation, height[-1], height[1]);

    Column ready_rows = sky_at(stack, well) & ~stack->rows_with_two_gaps;
    if (ready_rows) {
        int depth = min_int(count_bits(ready_rows), evaluation->useful_well_rows);
        worth += weights->well_row * depth + evaluation->well_worths[well];
    }
    return worth;
}

static int64_t weigh_height(const Grid *grid, const Evaluation *evaluation, const Stack *stack) {
    int height = column_height(stack->used_rows), half = evaluation->half_height;
    int middle_height = half;
    for (int x = 0; height > half && x < grid->width; x++) {
        middle_height = max_int(middle_height, grid->spawn_cells[x] ? stack->heights[x] : 0);
    }
    const Weights *weights = &evaluation->weights;
    return weights->height * height + weights->high_middle * (middle_height - half);
}

int64_t weigh_board(const Grid *grid, const Evaluation *evaluation, const Column *board,
                    int garbage_rows) {
    const Weights *weights = &evaluation->weights;
    int64_t worth = garbage_rows ? weigh_garbage(weights, board, grid->width, garbage_rows) : 0;
    Stack stack;
    survey(grid, evaluation, board, &stack);
    if (stack.holed_columns) {
        worth += weigh_slots(grid, evaluation, &stack);
        worth += weigh_holes(weights, &stack);
    }
    return worth + weigh_surface(grid, evaluation, &stack) + weigh_height(grid, evaluation, &stack);
}
