/* A hash table and a heap over one layer's nodes. */

#include "layer.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 1024, MAX_CAPACITY = 1 << 23, ENTRIES_A_NODE = 2 };

static size_t table_size(const Layer *layer) { return ENTRIES_A_NODE * (size_t)layer->capacity; }

static uint32_t hash_key(const Column *board, int width, int spare) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15u;
    uint64_t hash = (uint64_t)(spare + 1);
    for (int x = 0; x < width; x++) hash = (hash << 13 | hash >> 51) + board[x];
    return (uint32_t)((hash ^ hash >> 32) * golden_ratio >> 32);
}

/* Return the table's entry for this board and spare, or the empty one where they would go. */
static TableEntry *find_entry(const Layer *layer, uint32_t hash, const Column *board, int spare) {
    size_t mask = table_size(layer) - 1, board_size = (size_t)layer->width * sizeof *board;
    for (size_t i = hash;; i++) {
        TableEntry *entry = &layer->table[i & mask];
        if (entry->index == NO_NODE) return entry;
        if (entry->hash == hash && layer->nodes[entry->index].spare == spare
            && !memcmp(board_of(layer, entry->index), board, board_size)) {
            return entry;
        }
    }
}

static void clear_table(Layer *layer) {
    if (layer->table) memset(layer->table, NO_NODE, table_size(layer) * sizeof *layer->table);
}

void start_layer(Layer *layer, int width) {
    if (layer->width != width) free_layer(layer);
    layer->width = width;
    layer->count = layer->capacity = layer->heap_size = 0;
}

static bool allocate(Layer *layer) {
    size_t capacity = (size_t)layer->capacity;
    Node *nodes = realloc(layer->nodes, capacity * sizeof *nodes);
    if (nodes) layer->nodes = nodes;
    Column *boards = realloc(layer->boards, capacity * (size_t)layer->width * sizeof *boards);
    if (boards) layer->boards = boards;
    free(layer->table);
    free(layer->heap);
    layer->table = malloc(table_size(layer) * sizeof *layer->table);
    layer->heap = malloc(capacity * sizeof *layer->heap);
    layer->allocated = layer->capacity;
    return nodes && boards && layer->table && layer->heap;
}

bool reserve_nodes(Layer *layer, int count) {
    if (count <= layer->capacity) return true;
    if (count > MAX_CAPACITY) return false;
    while (layer->capacity < count) layer->capacity = max_int(FIRST_CAPACITY, 2 * layer->capacity);
    if (layer->capacity > layer->allocated && !allocate(layer)) return false;

    clear_table(layer);
    for (int i = 0; i < layer->count; i++) {
        const Column *board = board_of(layer, i);
        uint32_t hash = hash_key(board, layer->width, layer->nodes[i].spare);
        *find_entry(layer, hash, board, layer->nodes[i].spare) = (TableEntry){hash, i};
    }
    return true;
}

int add_node(Layer *layer, const Node *node, const Column *board) {
    if (layer->count == layer->capacity && !reserve_nodes(layer, layer->count + 1)) return NO_NODE;
    uint32_t hash = hash_key(board, layer->width, node->spare);
    TableEntry *entry = find_entry(layer, hash, board, node->spare);
    if (entry->index == NO_NODE) {
        *entry = (TableEntry){hash, layer->count++};
        layer->nodes[entry->index] = *node;
        copy_board(board_of(layer, entry->index), board, layer->width);
    } else if (node->worth > layer->nodes[entry->index].worth) {
        layer->nodes[entry->index] = *node;
    }
    return entry->index;
}

static bool ranks_before(const Layer *layer, int a, int b) {
    int64_t a_worth = layer->nodes[a].worth, b_worth = layer->nodes[b].worth;
    return a_worth > b_worth || (a_worth == b_worth && a < b);
}

static void sift_down(Layer *layer, int place) {
    int *heap = layer->heap, sinking = heap[place];
    for (int child; (child = 2 * place + 1) < layer->heap_size; place = child) {
        if (child + 1 < layer->heap_size && ranks_before(layer, heap[child + 1], heap[child])) {
            child++;
        }
        if (ranks_before(layer, sinking, heap[child])) break;
        heap[place] = heap[child];
    }
    heap[place] = sinking;
}

/* The budget is spent on the best few nodes, so a heap saves sorting the rest. */
void rank_nodes(Layer *layer) {
    layer->heap_size = layer->count;
    for (int i = 0; i < layer->count; i++) layer->heap[i] = i;
    for (int place = layer->count / 2 - 1; place >= 0; place--) sift_down(layer, place);
}

int pop_best_node(Layer *layer) {
    if (!layer->heap_size) return NO_NODE;
    int best = layer->heap[0];
    layer->heap[0] = layer->heap[--layer->heap_size];
    sift_down(layer, 0);
    return best;
}

void empty_layer(Layer *layer) {
    layer->count = layer->heap_size = 0;
    clear_table(layer);
}

void free_layer(Layer *layer) {
    free(layer->nodes);
    free(layer->boards);
    free(layer->table);
    free(layer->heap);
    *layer = (Layer){0};
}
