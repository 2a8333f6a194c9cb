/* All that the C code knows of the game. Python makes these tables from the rule set and the
 * weights (c_tables.py), and tables.c reads and checks them. The names are those of the Python
 * search, where each is explained. */

#ifndef TABLES_H
#define TABLES_H

#include <stddef.h>

#include "board.h"

enum {
    CELLS_A_PIECE = 4,
    FACINGS = 4,
    CORNERS = 4,
    QUARTER_TURNS = 2,
    TURNS = 3, /* The last is the half turn. */
    SPINS = 3,
    MOST_ROWS = 4,
    CLEAR_TYPES = MOST_ROWS * SPINS * 2 * 2,

    MAX_BOX = 4, /* The width and height of the box around a piece. */
    MAX_KINDS = 8,
    MAX_KICKS = 16,
    MAX_QUEUE = 15,
    MAX_FIRST_MOVES = 2048,
    MAX_GARBAGE = 1024,
    MAX_CLEAR_TABLES = 1024,
    MAX_WANTED_SLOTS = 4,
    MAX_SLOT_SHAPES = 4,
    MAX_SLOT_NEEDS = 16,
    MAX_TILED_CELLS = 28,
    MAX_GOAL_SLOTS = 1 << 18,

    NO_KIND = -1,
};

typedef struct {
    int x, y;
} Offset;

/* bitboard.py */

/* A piece in one facing. Its position is the bottom left of the box around its cells. */
typedef struct {
    Offset cells[CELLS_A_PIECE]; /* From the bottom row up, and from the left in each row. */
    Column columns[MAX_BOX];     /* The same cells, as a board. */
    int width, height;
    int twin;
} Shape;

typedef struct {
    int kind_count;
    Shape facings[MAX_KINDS][FACINGS];
} Shapes;

typedef struct {
    Offset move;
    /* By whether the piece is stuck: two bits of spin for each set of filled corners. */
    uint32_t spin_tables[2];
} Kick;

typedef struct {
    int new_facing, kick_count;
    Kick kicks[MAX_KICKS];
} Turn;

typedef struct {
    Offset spawn;
    bool spins_by_corners;
    Offset corners[FACINGS][CORNERS];
    Turn turns[FACINGS][TURNS];
} Movement;

typedef struct {
    int width, height;
    Column all_rows;
    int turn_depth, garbage_a_piece;
    bool drops_on_spawn, spins_by_being_stuck, has_clutch;
    Column spawn_cells[MAX_WIDTH], spawn_rows, safe_rows;
    Shapes shapes;
    Movement movements[MAX_KINDS];
} Grid;

/* slots.py and evaluation.py */

enum { FILLED, UNFILLED, OPEN, NEEDS };

/* The cells around a slot's entrance fit into one word, a *window*, with a byte for each column. */
enum { WINDOW_COLUMNS_ASIDE = 2, WINDOW_ROWS_BELOW = 4, WINDOW_HEIGHT = 8 };

typedef struct {
    Offset entrance;
    int width, need_count;
    struct {
        int need;
        Offset cell;
    } needs[MAX_SLOT_NEEDS];
    Offset cells[CELLS_A_PIECE];
    uint64_t window_cells, window_blocks; /* Those that it asks anything of, and must be filled. */
} SlotShape;

typedef struct {
    int shape_count;
    SlotShape shapes[MAX_SLOT_SHAPES];
    int64_t worths[MOST_ROWS + 1];
} WantedSlot;

typedef struct {
    int64_t height, high_middle, hole, overhang, holed_row, cover, transition, well_row,
        garbage_cover, garbage_gap, next_garbage_cover, back_to_back, early_attack, cancelled_row,
        risen_row, dug_row, spared_piece, lost;
} Weights;

typedef struct {
    Weights weights;
    int half_height, useful_well_rows, ready_slot_rows;
    bool seeks_triples;
    int64_t well_worths[MAX_WIDTH], dangers[2 * MAX_HEIGHT + 1];
    int64_t step_worths[2 * MAX_HEIGHT + 1]; /* By MAX_HEIGHT plus the difference in height. */
    int64_t held_worths[MAX_KINDS], waste_worths[MAX_KINDS];
    int wanted_slot_count;
    WantedSlot wanted_slots[MAX_WANTED_SLOTS];
} Evaluation;

/* clears.py */

typedef struct {
    int64_t worth;
    int attack, sure_attack;
    bool is_difficult;
    int next_table;
} ClearResult;

/* What each clear comes to with some combo and some back-to-back chain. A line keeps track of those
 * two by going from table to table. A table that no line can get to in time is given as 0. */
typedef struct {
    int next_table_if_no_clear;
    ClearResult results[CLEAR_TYPES]; /* By rows, spin, being perfect and taking garbage. */
} ClearTable;

/* beam.py */

typedef struct {
    int8_t kind, facing, x, y, spin;
} Move;

typedef struct {
    Grid grid;
    Evaluation evaluation;
    ClearTable *clear_tables; /* The first is for the first move. */

    Column board[MAX_WIDTH], kept_well[MAX_WIDTH];
    int nodes, garbage_rows, rows_to_goal;
    bool heavy, has_chain, goal_is_garbage;
    int queue_length, queue[MAX_QUEUE];
    int first_move_count, spares[MAX_FIRST_MOVES];
    Move first_moves[MAX_FIRST_MOVES];
    int always_tried_count;
    Move always_tried[MAX_QUEUE];
    int garbage_hole_count, garbage_holes[MAX_GARBAGE], garbage_arrived[MAX_QUEUE + 1];
} BeamTask;

/* goal_slots.py and goal_search.py */

typedef struct {
    int kind; /* NO_KIND if any will do. */
    Column empty[MAX_WIDTH], needs[MAX_WIDTH];
} GoalSlot;

typedef struct {
    Grid grid;
    Column board[MAX_WIDTH];
    int spare, queue_length, queue[MAX_QUEUE];
    bool half_turns, may_hold_first;
    int most_remembered;
    int garbage_rows; /* It is 0 unless the goal is a dig, which has NO_KIND to spin 0 times. */
    int spin_kind, spin_count, least_spin, spin_rows;
    bool is_donation;
    int slot_count;
    GoalSlot *slots;
} GoalTask;

/* tilings.py */

typedef struct {
    Shapes shapes;
    bool may_split;
    int cell_count;
    Offset cells[MAX_TILED_CELLS]; /* In the same order as a shape's. */
    int hand[MAX_KINDS];           /* How many there are of each kind. */
} TilingTask;

typedef enum { DONE, BAD_TABLES, OUT_OF_MEMORY, STOPPED } Status;

/* Each reads a task from 64-bit integers. The caller frees `clear_tables` and `slots`, whatever
 * the status. */
Status read_beam_task(BeamTask *task, const char *bytes, size_t size);
Status read_goal_task(GoalTask *task, const char *bytes, size_t size);
Status read_tiling_task(TilingTask *task, const char *bytes, size_t size);

#endif
