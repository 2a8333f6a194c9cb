/* One layer of the beam: the best line to each board and spare piece. It does the work of a Python
 * dictionary and of `sorted`, and keeps to their order, so that ties fall the same way. */

#ifndef LAYER_H
#define LAYER_H

#include "search.h"

enum { NO_NODE = -1 };

typedef struct {
    int clear_table; /* It stands for the combo and the back-to-back chain. */
    int garbage_gone, unseen_rows, garbage_rows, rows_to_goal;
} LineState;

typedef struct {
    int64_t worth, earned;
    LineState state;
    int spare, first;
    Step last_step;
    int earlier_steps; /* An index into the beam's history, or NO_NODE. */
} Node;

typedef struct {
    uint32_t hash;
    int index; /* NO_NODE in an empty entry. */
} TableEntry;

typedef struct {
    int width, count, capacity;
    int allocated;     /* The capacity that its memory would allow, after an earlier search. */
    Node *nodes;       /* In the order in which their boards first came. */
    Column *boards;    /* `width` columns for each node. */
    TableEntry *table; /* A hash table of the nodes. */
    int *heap;         /* The indexes that `pop_best_node` has yet to give. */
    int heap_size;
} Layer;

static inline Column *board_of(const Layer *layer, int index) {
    return layer->boards + (size_t)index * (size_t)layer->width;
}

/* Make a layer ready for a search. It is either all zeros, or left from an earlier one. */
void start_layer(Layer *layer, int width);

/* Make room for this many nodes in all. If that fails, the layer has to be freed. */
bool reserve_nodes(Layer *layer, int count);

/* Add a node, or let it replace a worse one with its board and spare. Return the index of whichever
 * is kept, or NO_NODE if memory has run out. */
int add_node(Layer *layer, const Node *node, const Column *board);

/* After `rank_nodes`, each `pop_best_node` returns the next index by worth, and at last NO_NODE. */
void rank_nodes(Layer *layer);
int pop_best_node(Layer *layer);

void empty_layer(Layer *layer);

/* Give its memory back, and leave it all zeros. */
void free_layer(Layer *layer);

#endif
