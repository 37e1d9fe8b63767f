#include "record/runtime/state.h"

#include <stdatomic.h>
#include <unistd.h>

_Atomic uint8_t ftr_tracing;

static _Atomic pid_t traced_pid;
static struct ftr_header *traced_header;
static const int *_Atomic rank;

void ftr_process_set_traced(struct ftr_header *header)
{
    traced_header = header;
    traced_pid = getpid();
}

bool ftr_process_is_traced(void)
{
    return ftr_tracing != FTR_TRACING_OFF && traced_pid == getpid();
}

void ftr_process_stop(void)
{
    if (atomic_exchange(&ftr_tracing, FTR_TRACING_OFF) != FTR_TRACING_OFF && traced_pid == getpid())
        traced_header->state = FTR_STATE_STOPPED;
}

int ftr_rank(void)
{
    return rank ? __atomic_load_n(rank, __ATOMIC_RELAXED) : -1;
}

void ftr_rank_read_from(const void *place)
{
    rank = place;
}
