/* Gets the library and its settings past a launcher that would not pass them to every rank. */
#pragma once

#include <stddef.h>

/* Ended by NULL once it holds any. */
struct ftr_words {
    char **items;
    size_t count, capacity;
};

void ftr_words_add(struct ftr_words *words, char *word);

struct ftr_launch {
    char **arguments;       /* the launcher's own, which may be changed in place */
    struct ftr_words names; /* of the variables that must reach the ranks */
    const char *library;
    const char *heap_library; /* the same for that of --check, or NULL */
};

/* Each returns the command line to start again with, or none if this one will do. */
struct ftr_words ftr_forward_openmpi(const struct ftr_launch *launch);
struct ftr_words ftr_forward_hydra(const struct ftr_launch *launch);
void ftr_forward_srun(const struct ftr_launch *launch);
