/* Finds which hints keep fi_getinfo from finding a provider, by asking it again. */
#pragma once

#include "fabric/types.h"

/* The arguments of fi_getinfo. */
struct ftr_query {
    uint32_t version;
    const char *node, *service;
    uint64_t flags;
    struct fi_info *hints;
};

/* A member of fi_info that can be relaxed. */
struct ftr_hint {
    const char *name;
    size_t part; /* where fi_info points to its struct; 0 for a member of fi_info itself */
    size_t offset, size;
    uint32_t since;
    struct ftr_type *type; /* NULL for a pointer */
    bool is_string;
};

extern const struct ftr_hint ftr_hints[]; /* ended by a NULL name */

enum {
    FTR_RELAXED_MAX = 16,
    FTR_PROVIDERS_MAX = 64,
    FTR_PROVIDER_NAME = 64,
};

/* Numbers that stand for the parameters of fi_getinfo, where others index ftr_hints. */
enum {
    FTR_HINT_VERSION = -1,
    FTR_HINT_ADDRESS = -2,
};

struct ftr_provider_list {
    unsigned count;
    char names[FTR_PROVIDERS_MAX][FTR_PROVIDER_NAME];
};

/* Has no pointers, since it passes between processes. */
struct ftr_relaxation {
    struct ftr_provider_list built_in, usable;
    bool listed;                      /* both lists are whole */
    bool complete;                    /* the search ended */
    bool solvable;                    /* some provider answers once everything is relaxed */
    char provider[FTR_PROVIDER_NAME]; /* the one that answers without these: */
    unsigned count;
    struct ftr_relaxed {
        int hint;
        uint64_t asked, offered;
        uint64_t bits; /* of a flag set: those to drop, or for a mode those to add */
    } relaxed[FTR_RELAXED_MAX];
};

typedef int ftr_getinfo(uint32_t version, const char *node, const char *service, uint64_t flags,
                        const struct fi_info *hints, struct fi_info **info);

/* Changes the query and frees nothing, so it is for a process that ends afterwards. */
void ftr_relax(ftr_getinfo *getinfo, unsigned abi, struct ftr_query *query,
               struct ftr_relaxation *result);

void *ftr_hint_place(const struct ftr_hint *hint, const struct fi_info *info); /* or NULL */
