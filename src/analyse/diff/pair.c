#include "analyse/diff/pair.h"

char *ftr_printable_copy(const char *string)
{
    if (!string)
        return NULL;
    struct ftr_text text = {0};
    ftr_text_printable(&text, string, strlen(string));
    ftr_text_string(&text);
    return text.data;
}

struct ftr_difference *ftr_pair_add(struct ftr_pair *pair, enum ftr_difference_kind kind,
                                    const char *name, const char *one, const char *other)
{
    FTR_RESERVE(pair->found, pair->capacity, pair->count + 1);
    pair->found[pair->count] = (struct ftr_difference){
        .kind = kind,
        .name = ftr_printable_copy(name),
        .values = {one ? ftr_strdup(one) : NULL, other ? ftr_strdup(other) : NULL},
    };
    return &pair->found[pair->count++];
}
