/* What the libfabric checks share. */
#pragma once

#include "analyse/diagnose/check.h"
#include "analyse/diagnose/words.h"

/* Zeroed memory for one element a party, to be indexed by `index`. */
void *ftr_for_each_party(const struct ftr_diagnosis *diagnosis, size_t size);
size_t ftr_party_count(const struct ftr_diagnosis *diagnosis);
struct ftr_party *ftr_party_at(const struct ftr_diagnosis *diagnosis, size_t index);

struct ftr_value ftr_call_value(const struct ftr_item *call, const char *name);
bool ftr_call_succeeded(const struct ftr_item *call);

/* A value as the trace shows it, for a sentence. Lasts as the phrases of words.h do. */
const char *ftr_say_plain(const struct ftr_party *party, struct ftr_value value);

/* "127.0.0.1:4000 (rank 1)", or the address alone. */
const char *ftr_say_peer(const struct ftr_diagnosis *diagnosis, const struct ftr_party *party,
                         const char *address);

/* The address in a word of the class LABEL; NULL for any other value. */
const char *ftr_label_of(const struct ftr_party *party, struct ftr_value value);
