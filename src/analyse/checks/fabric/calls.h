/* Reads libfabric's calls, and puts their values and peers into words. */
#pragma once

#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"

struct ftr_value ftr_call_value(const struct ftr_item *call, const char *name);
bool ftr_call_succeeded(const struct ftr_item *call);

/* A value as the trace shows it, for a sentence. It lasts as any phrase does. */
const char *ftr_phrase_plain(const struct ftr_task *task, struct ftr_value value);

/* "127.0.0.1:4000 (rank 1)", or the address alone. */
const char *ftr_phrase_peer(const struct ftr_diagnosis *diagnosis, const struct ftr_task *task,
                            const char *address);

/* The address in a word of the class LABEL; NULL for any other value. */
const char *ftr_label_of(const struct ftr_task *task, struct ftr_value value);
