/* The program's own error handlers may exit or throw, so the error is recorded before they run.
 * MPI gives a handler no context, hence one relay function for each. */
#include "mpi/errors/own.h"

#include "mpi/errors/event.h"
#include <stdarg.h>
#include <stdatomic.h>

typedef void (*handler_function)(void *object, int *code, ...);

#define EACH_RELAY(X)                                                                              \
    X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)

enum {
    RELAYS = 16
};
static _Atomic ftr_any_function targets[RELAYS];
static _Atomic bool takes_values[RELAYS]; /* the handle and the code, in place of their addresses */

_Atomic bool ftr_mpi_a_handler_has_run;
static __thread struct {
    uint64_t call_id;
    int code;
} handled;

/* An exception that a handler throws ends the MPI call too, so this marks the call as left.
 * Otherwise the recorder would show the calls of destructors as nested in it, until that place on
 * the stack is used again. */
static void note_thrown(struct ftr_frame **call)
{
    if (*call && (*call)->site)
        (*call)->stack = 0;
}

int ftr_mpi_handled_code(uint64_t call_id)
{
    return call_id == handled.call_id ? handled.code : MPI_SUCCESS;
}

/* Open MPI adds the function's name and a NULL, and MPICH at most one word. */
static void relay(int number, void *object, int *code, va_list extras)
{
    void *first = va_arg(extras, void *);
    void *second = va_arg(extras, void *);
    if (ftr_mpi_error_is_ours())
        return;
    int value = takes_values[number] ? (int)(intptr_t)code : code ? *code : MPI_SUCCESS;
    if (code)
        ftr_mpi_error_report(value, false, NULL);
    struct ftr_frame *call __attribute__((cleanup(note_thrown))) = ftr_self ? ftr_self->top : NULL;
    uint64_t call_id = call && call->site ? call->id : 0;
    ((handler_function)targets[number])(object, code, first, second);
    call = NULL;
    handled.call_id = call_id;
    handled.code = value;
    ftr_mpi_a_handler_has_run = true;
}

#define DEFINE_RELAY(number)                                                                       \
    static void relay_##number(void *object, int *code, ...)                                       \
    {                                                                                              \
        va_list extras;                                                                            \
        va_start(extras, code);                                                                    \
        relay(number, object, code, extras);                                                       \
        va_end(extras);                                                                            \
    }
EACH_RELAY(DEFINE_RELAY)

#define NAME_RELAY(number) (ftr_any_function) relay_##number,
static const ftr_any_function relays[RELAYS] = {EACH_RELAY(NAME_RELAY)};

/* With no relay left, the error is recorded when its call returns. */
static ftr_any_function relay_to(ftr_any_function handler, bool by_value)
{
    for (int i = 0; handler && i < RELAYS; i++) {
        ftr_any_function held = NULL;
        if (handler == relays[i] || atomic_compare_exchange_strong(&targets[i], &held, handler) ||
            held == handler) {
            takes_values[i] = by_value;
            return relays[i];
        }
    }
    return handler;
}

int ftr_mpi_route_create_errhandler(ftr_real_MPI_Comm_create_errhandler real,
                                    ftr_any_function handler, MPI_Errhandler *errhandler)
{
    return real(relay_to(handler, false), errhandler);
}

int ftr_mpi_route_create_errhandler_x(ftr_real_MPIX_Comm_create_errhandler_x real,
                                      ftr_any_function handler, ftr_any_function destructor,
                                      void *extra_state, MPI_Errhandler *errhandler)
{
    return real(relay_to(handler, true), destructor, extra_state, errhandler);
}
