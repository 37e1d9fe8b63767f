/* Phrases for messages. Each result lasts until sixty-four more have been made. */
#pragma once

#include "analyse/replay/replay.h"

/* "rank 3", "rank 3 of world 1", or "process 4711 on node07" */
const char *ftr_phrase_task(const struct ftr_task *task);
/* "rank 3", "ranks 0 and 1", "ranks 2-511" or "ranks 0, 4-7"; sorts `ranks` */
const char *ftr_phrase_ranks(int *ranks, size_t count);
const char *ftr_phrase_duration(int64_t ns);                    /* "58 s", "3.2 s", "40 ms" */
const char *ftr_phrase_count(uint64_t count, const char *noun); /* "1 byte", "80 bytes" */
const char *ftr_phrase_text(const char *text);        /* a program's text, made printable */
const char *ftr_phrase_value(struct ftr_value value); /* a string, name, constant or number */
const char *ftr_phrase_key(const struct ftr_item *event, const char *key); /* that key's value */
const char *ftr_phrase_host(const struct ftr_task *task);
const char *ftr_phrase_comm(const struct ftr_comm *comm);
/* To follow "at": "a.c:3", "a.c:3 (through VecNorm)" or "comm.c:3 (called from main at a.c:9)" */
const char *ftr_phrase_site(const struct ftr_task *task, uint64_t site);
/* To follow a call's name: " at a.c:3", or ", in VecNorm, called from residual at solver.c:88" */
const char *ftr_phrase_where(const struct ftr_task *task, uint64_t site);
const char *ftr_phrase_frames(const struct ftr_frames *frames, size_t callers); /* the same */
const char *ftr_phrase_call(const struct ftr_task *task,
                            const struct ftr_call_info *call); /* "MPI_Send at a.c:3" */
const char *ftr_phrase_op(const struct ftr_op *op); /* the same, with the call that prepared it */
const char *ftr_phrase_member(const struct ftr_comm *comm, int member); /* "rank 3" or "any rank" */
const char *ftr_phrase_tag(int tag);
const char *ftr_phrase_payload(const struct ftr_payload *payload); /* "80 bytes (20 MPI_INT)" */
const char *ftr_phrase(const char *format, ...) FTR_PRINTF(1, 2);

size_t ftr_ranks_sort(int *ranks, size_t count); /* and drops repeats; returns how many are left */

/* A growing list of ranks. A zeroed struct is an empty one. */
struct ftr_rank_list {
    int *ranks;
    size_t count, capacity;
};

FTR_INLINE void ftr_rank_list_add(struct ftr_rank_list *list, int rank)
{
    FTR_RESERVE(list->ranks, list->capacity, list->count + 1);
    list->ranks[list->count++] = rank;
}

#define FTR_PHRASE_LIST(list) ftr_phrase_ranks((list).ranks, (list).count)
