/* All hints are relaxed, then put back one by one. Those that cannot go back are the answer: no
 * smaller set would do. The provider's name goes back first, so the rest is judged against it. */
#include "fabric/discovery/relax.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_HINTS = 128,
    OLDEST_USEFUL_VERSION = FI_VERSION(1, 5),
};

struct search {
    ftr_getinfo *getinfo;
    struct ftr_query *query;
    struct ftr_relaxation *result;
    struct fi_info *answer; /* the last that was not empty */
};

void *ftr_hint_place(const struct ftr_hint *hint, const struct fi_info *info)
{
    char *part = (char *)info;
    if (part && hint->part)
        memcpy(&part, part + hint->part, sizeof part);
    return part ? part + hint->offset : NULL;
}

static uint64_t read_hint(const struct ftr_hint *hint, const struct fi_info *info)
{
    uint64_t value = 0;
    const void *place = ftr_hint_place(hint, info);
    if (place)
        memcpy(&value, place, hint->size);
    return value;
}

static void write_hint(const struct ftr_hint *hint, struct fi_info *info, uint64_t value)
{
    void *place = ftr_hint_place(hint, info);
    if (place)
        memcpy(place, &value, hint->size);
}

/* A mode says what the program supports, so there more bits ask for less. */
static uint64_t most_relaxed(const struct ftr_hint *hint, uint64_t asked)
{
    if (hint->type != &ftr_fi_mode && hint->type != &ftr_fi_mr_mode)
        return 0;
    /* A mode of 0 in an attribute struct means that of the fi_info. The two oldest MR modes cannot
     * be combined with the others. */
    if (hint->type == &ftr_fi_mode)
        return hint->part && !asked ? 0 : UINT64_MAX;
    return UINT32_MAX & ~UINT64_C(3);
}

static bool ask(struct search *search)
{
    const struct ftr_query *query = search->query;
    struct fi_info *answer = NULL;
    if (search->getinfo(query->version, query->node, query->service, query->flags, query->hints,
                        &answer) != 0 ||
        !answer)
        return false;
    search->answer = answer;
    return true;
}

static void list_providers(ftr_getinfo *getinfo, uint64_t flags, struct ftr_provider_list *list)
{
    struct fi_info *info = NULL;
    if (getinfo(OLDEST_USEFUL_VERSION, NULL, NULL, flags, NULL, &info) != 0)
        return;
    for (; info && list->count < FTR_PROVIDERS_MAX; info = info->next) {
        const char *name = info->fabric_attr ? info->fabric_attr->prov_name : NULL;
        unsigned index = 0;
        while (name && index < list->count && strcmp(list->names[index], name) != 0)
            index++;
        if (name && index == list->count)
            (void)snprintf(list->names[list->count++], FTR_PROVIDER_NAME, "%s", name);
    }
}

static void note(struct search *search, int hint, uint64_t asked, uint64_t bits)
{
    struct ftr_relaxation *result = search->result;
    if (result->count < FTR_RELAXED_MAX)
        result->relaxed[result->count++] = (struct ftr_relaxed){hint, asked, 0, bits};
}

/* Moves from `value` towards what was asked, a bit at a time, and returns the bits that stay. */
static uint64_t restore_bits(struct search *search, const struct ftr_hint *hint, uint64_t value,
                             uint64_t asked)
{
    /* Twice, since a bit may be valid only together with a higher one. */
    for (unsigned step = 0; step < 2 * 64; step++) {
        uint64_t bit = (value ^ asked) & UINT64_C(1) << step % 64;
        write_hint(hint, search->query->hints, value ^ bit);
        if (bit && ask(search))
            value ^= bit;
    }
    write_hint(hint, search->query->hints, value);
    return value ^ asked;
}

static void restore_hint(struct search *search, int index, uint64_t asked)
{
    const struct ftr_hint *hint = &ftr_hints[index];
    struct fi_info *hints = search->query->hints;
    uint64_t relaxed = read_hint(hint, hints);
    if (relaxed == asked)
        return;
    write_hint(hint, hints, asked);
    if (ask(search))
        return;
    uint64_t bits = 0;
    if (hint->type && hint->type->class == FTR_CLASS_FLAGS)
        bits = restore_bits(search, hint, relaxed, asked);
    else
        write_hint(hint, hints, relaxed);
    note(search, index, asked, bits);
}

static bool applies(const struct ftr_hint *hint, unsigned abi)
{
    return hint->since <= FI_VERSION(1, abi);
}

void ftr_relax(ftr_getinfo *getinfo, unsigned abi, struct ftr_query *query,
               struct ftr_relaxation *result)
{
    list_providers(getinfo, FI_PROV_ATTR_ONLY, &result->built_in);
    list_providers(getinfo, 0, &result->usable);
    result->listed = true;

    struct search search = {getinfo, query, result, NULL};
    const struct ftr_query original = *query;
    uint64_t asked[MAX_HINTS] = {0};
    for (int i = 0; ftr_hints[i].name && i < MAX_HINTS; i++) {
        if (applies(&ftr_hints[i], abi)) {
            asked[i] = read_hint(&ftr_hints[i], query->hints);
            write_hint(&ftr_hints[i], query->hints, most_relaxed(&ftr_hints[i], asked[i]));
        }
    }
    *query = (struct ftr_query){.version = original.version, .hints = original.hints};
    result->solvable = ask(&search);
    if (!result->solvable) {
        query->version = OLDEST_USEFUL_VERSION;
        result->solvable = ask(&search);
        if (result->solvable)
            note(&search, FTR_HINT_VERSION, original.version, 0);
    }
    for (int i = 0; result->solvable && ftr_hints[i].name && i < MAX_HINTS; i++)
        if (applies(&ftr_hints[i], abi))
            restore_hint(&search, i, asked[i]);

    *query = (struct ftr_query){query->version, original.node, original.service, original.flags,
                                query->hints};
    if (result->solvable && !ask(&search))
        note(&search, FTR_HINT_ADDRESS, 0, 0);
    for (unsigned i = 0; i < result->count; i++)
        if (result->relaxed[i].hint >= 0)
            result->relaxed[i].offered =
                read_hint(&ftr_hints[result->relaxed[i].hint], search.answer);
    if (search.answer && search.answer->fabric_attr && search.answer->fabric_attr->prov_name)
        (void)snprintf(result->provider, sizeof result->provider, "%s",
                       search.answer->fabric_attr->prov_name);
    result->complete = true;
}
