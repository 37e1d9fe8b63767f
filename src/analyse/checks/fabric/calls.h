/* What the libfabric checks share. */
#pragma once

#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"

/* Zeroed memory for one element a task, to be indexed by `index`. */
void *ftr_for_each_task(const struct ftr_diagnosis *diagnosis, size_t size);
size_t ftr_task_count(const struct ftr_diagnosis *diagnosis);
struct ftr_task *ftr_task_at(const struct ftr_diagnosis *diagnosis, size_t index);

struct ftr_value ftr_call_value(const struct ftr_item *call, const char *name);
bool ftr_call_succeeded(const struct ftr_item *call);

/* A value as the trace shows it, for a sentence. Lasts as the phrases of words.h do. */
const char *ftr_phrase_plain(const struct ftr_task *task, struct ftr_value value);

/* "127.0.0.1:4000 (rank 1)", or the address alone. */
const char *ftr_phrase_peer(const struct ftr_diagnosis *diagnosis, const struct ftr_task *task,
                            const char *address);

/* The address in a word of the class LABEL; NULL for any other value. */
const char *ftr_label_of(const struct ftr_task *task, struct ftr_value value);
