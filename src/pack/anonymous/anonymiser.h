/* Replaces hosts, users, paths and arguments in text. It learns them from the text that it is
 * given, so its results are consistent only once it has seen all of a run. */
#pragma once

#include "base/text.h"

enum ftr_meaning {
    FTR_MEANS_TEXT,       /* a message or any other text, which may mention all of the rest */
    FTR_MEANS_IDENTIFIER, /* a function or a type; only hosts and users are replaced in it */
    FTR_MEANS_CODE,       /* the path of a binary or a source file, which keeps its base name */
    FTR_MEANS_PATH,
    FTR_MEANS_ARGUMENT,
    FTR_MEANS_HOSTS, /* one or several */
    FTR_MEANS_USER,
};

struct ftr_anonymiser *ftr_anonymiser_new(void);
void ftr_anonymiser_free(struct ftr_anonymiser *self);

/* The result lasts until the next call. If `self` is NULL, it is the text itself. */
const char *ftr_anonymise(struct ftr_anonymiser *self, enum ftr_meaning meaning, const char *text);

/* What a string holds, going by the name of its field, key, hint or variable. */
enum ftr_meaning ftr_meaning_of(const char *key);
