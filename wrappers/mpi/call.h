/* The steps that every wrapper takes, around those of record/call.h. */
#pragma once

#include "mpi/library.h"
#include "record/call.h"
#include <string.h>

#define FTR_MPI_COLD __attribute__((cold))

/* Who called a wrapper. It is evaluated in the function that the trampoline jumps to. */
struct ftr_mpi_caller {
    const void *code;
    uintptr_t stack_and_door; /* the stack is aligned, so its lowest bit is free */
};

#define FTR_MPI_CALLER(door)                                                                       \
    ((struct ftr_mpi_caller){__builtin_return_address(0),                                          \
                             (uintptr_t)__builtin_dwarf_cfa() + (door)})

FTR_INLINE enum ftr_mpi_door ftr_mpi_door_of(struct ftr_mpi_caller caller)
{
    return caller.stack_and_door & 1;
}

struct ftr_mpi_call {
    struct ftr_thread *thread;
    struct ftr_site *site;
    struct ftr_call recorded;
    int saved_errno; /* fitrace's own queries must not change it */
};

/* False if the call must pass through. */
bool ftr_mpi_begin(struct ftr_mpi_call *call, const struct ftr_function *function,
                   struct ftr_mpi_caller caller);
void ftr_mpi_enter(struct ftr_mpi_call *call, const uint64_t *words);
void ftr_mpi_returned(struct ftr_mpi_call *call, bool fruitless);
void ftr_mpi_leave(struct ftr_mpi_call *call, const uint64_t *words);

/* MPICH 5 returns MPI_SUCCESS from a call whose error went to the program's handler, with the
 * outputs unset. This gives the error's code then, and otherwise the result. */
extern FTR_MPI_LOCAL _Atomic bool ftr_mpi_a_handler_has_run;
int ftr_mpi_handled_code(uint64_t call_id);

FTR_INLINE int ftr_mpi_outcome(const struct ftr_mpi_call *call, int result)
{
    if (!FTR_MPI_OPENMPI && FTR_UNLIKELY(ftr_mpi_a_handler_has_run) && result == MPI_SUCCESS)
        return ftr_mpi_handled_code(call->recorded.id);
    return result;
}

/* Reports a result other than MPI_SUCCESS, and returns its class. */
int ftr_mpi_failed(struct ftr_thread *thread, int code);
int ftr_mpi_error_class(int code);

/* Whether the class says that MPI rejected the arguments, so that nothing took place. */
bool ftr_mpi_refused(int error);

/* Whether a call on requests failed because one of their operations did. */
bool ftr_mpi_operation_failed(int error);

FTR_INLINE uint64_t ftr_mpi_real_word(double value)
{
    uint64_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}
