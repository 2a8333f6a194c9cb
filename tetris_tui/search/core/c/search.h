/* What each of the C files offers to the others. Each follows the Python file of the same name,
 * which explains the method, and gives the same answers. */

#ifndef SEARCH_H
#define SEARCH_H

#include "tables.h"

/* flood.c */

enum { MAX_LANDINGS = FACINGS * MAX_WIDTH * MAX_HEIGHT };

/* List where a new piece can lock, by facing, then row, then column. Return how many there are. */
int find_landings(const Grid *grid, const Column *board, int kind, bool heavy, bool half_turns,
                  Move *landings);

/* evaluation.c */

/* Return the worth of a board with no full rows, whose lowest rows may be garbage. */
int64_t weigh_board(const Grid *grid, const Evaluation *evaluation, const Column *board,
                    int garbage_rows);

/* beam.c */

typedef struct {
    Move move;
    int attack;
} Step;

typedef struct {
    int depth;
    int64_t worth, first_worth;
    int step_count;
    Step steps[MAX_QUEUE + 1];
} BeamResult;

/* The search's working memory. Fresh pages are slow, so one search can leave it to the next. */
typedef struct Beam Beam;

Beam *make_beam(void); /* NULL if memory has run out. */
void free_beam(Beam *beam);

/* Fill in a result for each first move. `should_stop` is asked every few milliseconds. */
Status search_beam(Beam *beam, const BeamTask *task, BeamResult *results,
                   bool (*should_stop)(void *), void *its_argument);

/* goal_search.c */

typedef struct GoalSearch GoalSearch;

/* The task must last as long as the search. Return NULL if memory has run out. */
GoalSearch *make_goal_search(const GoalTask *task);
void free_goal_search(GoalSearch *search);

/* Search until this many steps are made in all, and then return STOPPED. If it is DONE before that,
 * `line`, which has room for MAX_QUEUE moves, has `length` moves to the goal, or none. */
Status advance_goal_search(GoalSearch *search, int64_t until, Move *line, int *length);

/* tilings.c */

/* Tell whether pieces from the hand can cover just the task's cells. */
bool can_cover(const TilingTask *task);

#endif
