/* The extension as Python sees it: a few functions that take tables as bytes. Only accelerator.py
 * calls them. They let other threads run while they work. */

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdlib.h>

#include "search.h"

/* What is needed to call back into Python from a search that has released the GIL. */
typedef struct {
    PyThreadState *thread;
    PyObject *check_in;
} Caller;

/* The last search's working memory, unless a search is using it. The GIL guards this. */
static Beam *idle_beam;

/* Let signal handlers and the caller's function run. Either stops the search by raising. */
static bool should_stop(void *argument) {
    Caller *caller = argument;
    PyEval_RestoreThread(caller->thread);
    PyObject *answer = PyErr_CheckSignals() ? NULL : PyObject_CallNoArgs(caller->check_in);
    bool has_raised = answer == NULL;
    Py_XDECREF(answer);
    caller->thread = PyEval_SaveThread();
    return has_raised;
}

static PyObject *raise_for(Status status) {
    if (status == OUT_OF_MEMORY) return PyErr_NoMemory();
    if (status == BAD_TABLES) {
        PyErr_SetString(PyExc_ValueError, "the search's tables are malformed or out of range");
    }
    return NULL; /* If it was STOPPED, the exception is set already. */
}

/* Return a step as one number: from its lowest byte up, the move's fields and then the attack. */
static long long pack_step(Step step) {
    Move move = step.move;
    int8_t fields[] = {move.spin, move.y, move.x, move.facing, move.kind};
    long long number = step.attack;
    for (size_t i = 0; i < sizeof fields; i++) number = number << 8 | fields[i];
    return number;
}

/* Return a result as the tuple (depth, worth, first worth, steps). */
static PyObject *build_result(const BeamResult *result) {
    PyObject *steps = PyTuple_New(result->step_count);
    for (int i = 0; steps && i < result->step_count; i++) {
        PyObject *step = PyLong_FromLongLong(pack_step(result->steps[i]));
        if (!step || PyTuple_SetItem(steps, i, step)) Py_CLEAR(steps);
    }
    if (!steps) return NULL;
    return Py_BuildValue("iLLN", result->depth, (long long)result->worth,
                         (long long)result->first_worth, steps);
}

static PyObject *build_results(const BeamResult *results, int count) {
    PyObject *list = PyList_New(count);
    for (int i = 0; list && i < count; i++) {
        PyObject *result = build_result(&results[i]);
        if (!result || PyList_SetItem(list, i, result)) Py_CLEAR(list);
    }
    return list;
}

static Status run_search(const BeamTask *task, BeamResult *results, PyObject *check_in) {
    Beam *beam = idle_beam ? idle_beam : make_beam();
    if (!beam) return OUT_OF_MEMORY;
    idle_beam = NULL;
    Caller caller = {PyEval_SaveThread(), check_in};
    Status status = search_beam(beam, task, results, should_stop, &caller);
    PyEval_RestoreThread(caller.thread);
    free_beam(idle_beam); /* Another thread may have left one meanwhile. */
    idle_beam = beam;
    return status;
}

static PyObject *python_search_beam(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *tables, *check_in;
    if (!PyArg_ParseTuple(arguments, "SO:search_beam", &tables, &check_in)) return NULL;
    if (!PyCallable_Check(check_in)) {
        PyErr_SetString(PyExc_TypeError, "check_in must be callable");
        return NULL;
    }
    BeamTask *task = malloc(sizeof *task);
    if (!task) return PyErr_NoMemory();

    BeamResult *results = NULL;
    Status status = read_beam_task(task, PyBytes_AsString(tables), (size_t)PyBytes_Size(tables));
    if (status == DONE) {
        results = malloc((size_t)max_int(1, task->first_move_count) * sizeof *results);
        status = results ? run_search(task, results, check_in) : OUT_OF_MEMORY;
    }
    PyObject *answer =
        status == DONE ? build_results(results, task->first_move_count) : raise_for(status);
    free(results);
    free(task->clear_tables);
    free(task);
    return answer;
}

/* A goal search, as Python holds it in a capsule between one call and the next. */
typedef struct {
    GoalTask task;
    GoalSearch *search; /* NULL while a thread is using it, and once memory has run out. */
} PausedSearch;

static const char PAUSED_SEARCH[] = "PausedSearch";

static void free_paused_search(PausedSearch *paused) {
    free_goal_search(paused->search);
    free(paused->task.slots);
    free(paused);
}

static void free_capsule(PyObject *capsule) {
    free_paused_search(PyCapsule_GetPointer(capsule, PAUSED_SEARCH));
}

static PyObject *python_make_goal_search(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *tables;
    if (!PyArg_ParseTuple(arguments, "S:make_goal_search", &tables)) return NULL;
    PausedSearch *paused = calloc(1, sizeof *paused);
    if (!paused) return PyErr_NoMemory();
    Status status =
        read_goal_task(&paused->task, PyBytes_AsString(tables), (size_t)PyBytes_Size(tables));
    if (status == DONE) {
        paused->search = make_goal_search(&paused->task);
        if (!paused->search) status = OUT_OF_MEMORY;
    }
    PyObject *capsule =
        status == DONE ? PyCapsule_New(paused, PAUSED_SEARCH, free_capsule) : raise_for(status);
    if (!capsule) free_paused_search(paused);
    return capsule;
}

static PyObject *build_line(const Move *line, int length) {
    PyObject *steps = PyTuple_New(length);
    for (int i = 0; steps && i < length; i++) {
        PyObject *step = PyLong_FromLongLong(pack_step((Step){line[i], 0}));
        if (!step || PyTuple_SetItem(steps, i, step)) Py_CLEAR(steps);
    }
    return steps;
}

/* The caller asks for a few steps at a time, and stops the search by asking for no more. */
static PyObject *python_advance_goal_search(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *capsule;
    long long until;
    if (!PyArg_ParseTuple(arguments, "OL:advance_goal_search", &capsule, &until)) return NULL;
    PausedSearch *paused = PyCapsule_GetPointer(capsule, PAUSED_SEARCH);
    if (!paused) return NULL;
    GoalSearch *search = paused->search;
    if (!search) {
        PyErr_SetString(PyExc_RuntimeError, "the search is running already, or has failed");
        return NULL;
    }
    paused->search = NULL;
    Move line[MAX_QUEUE];
    int length = 0;
    PyThreadState *thread = PyEval_SaveThread();
    Status status = advance_goal_search(search, until, line, &length);
    PyEval_RestoreThread(thread);
    if (status == OUT_OF_MEMORY) {
        free_goal_search(search);
        return raise_for(status);
    }
    paused->search = search;
    return status == DONE ? build_line(line, length) : Py_BuildValue("");
}

/* It answers within milliseconds, so it needs no way to be stopped. */
static PyObject *python_can_cover(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *tables;
    if (!PyArg_ParseTuple(arguments, "S:can_cover", &tables)) return NULL;
    TilingTask task;
    Status status = read_tiling_task(&task, PyBytes_AsString(tables), (size_t)PyBytes_Size(tables));
    if (status != DONE) return raise_for(status);
    PyThreadState *thread = PyEval_SaveThread();
    bool covers = can_cover(&task);
    PyEval_RestoreThread(thread);
    return PyBool_FromLong(covers);
}

static PyMethodDef functions[] = {
    {"search_beam", python_search_beam, METH_VARARGS, "Run the beam search on a task's tables."},
    {"make_goal_search", python_make_goal_search, METH_VARARGS, "Set up a search for a goal."},
    {"advance_goal_search", python_advance_goal_search, METH_VARARGS, "Go on with such a search."},
    {"can_cover", python_can_cover, METH_VARARGS, "Tell whether a hand can tile some cells."},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "_compiled",
    .m_doc = "The search's inner loops, in C.",
    .m_methods = functions,
};

PyMODINIT_FUNC PyInit__compiled(void) {
#ifdef __POPCNT__
    /* Some virtual machines hide this instruction. */
    if (!__builtin_cpu_supports("popcnt")) {
        PyErr_SetString(PyExc_ImportError, "this processor lacks the popcnt instruction");
        return NULL;
    }
#endif
    PyObject *module = PyModule_Create(&definition);
    /* The build defines SOURCE_DIGEST, by which Python knows one that is out of date. */
    if (module && PyModule_AddIntConstant(module, "SOURCE_DIGEST", SOURCE_DIGEST)) Py_CLEAR(module);
    return module;
}
