/* The words that an anonymised pack must not hold, and the name that stands in for each. Letter
 * case is ignored. */
#pragma once

#include "base/text.h"
#include <stdbool.h>

/* A word that turns up as several of these is the last of them. */
enum ftr_word_kind {
    FTR_WORD_NAME, /* of a folder or a file */
    FTR_WORD_ARGUMENT,
    FTR_WORD_IPV4,
    FTR_WORD_IPV6,
    FTR_WORD_USER,
    FTR_WORD_HOST,
    FTR_WORD_KINDS
};

struct ftr_stand_ins *ftr_stand_ins_new(void);
void ftr_stand_ins_free(struct ftr_stand_ins *table);

/* Such as "host3"; the same for each use of the word. It lasts until the word changes its kind. */
const char *ftr_stand_in(struct ftr_stand_ins *table, enum ftr_word_kind kind, const char *word,
                         size_t size);

/* The same, and from now on the word is looked for in other text, unless it is too common. */
const char *ftr_stand_in_everywhere(struct ftr_stand_ins *table, enum ftr_word_kind kind,
                                    const char *word, size_t size);

/* Finds the longest such word of kind `least` or above that starts at `at`, within `text`. Returns
 * its size and sets `stand_in`, or returns 0. */
size_t ftr_stand_in_match(struct ftr_stand_ins *table, enum ftr_word_kind least, const char *text,
                          const char *at, const char **stand_in);
