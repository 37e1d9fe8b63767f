#include "base/settings/options.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

/* The index of the first range that ends at `rank` or later. */
static size_t first_reaching(const struct ftr_ranks *ranks, int64_t rank)
{
    size_t low = 0, high = ranks->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ranks->ranges[middle].last < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void ftr_ranks_add(struct ftr_ranks *ranks, int first, int last)
{
    if (first > last)
        return;
    size_t from = first_reaching(ranks, (int64_t)first - 1), to = from;
    for (; to < ranks->count && ranks->ranges[to].first <= (int64_t)last + 1; to++) {
        first = ranks->ranges[to].first < first ? ranks->ranges[to].first : first;
        last = ranks->ranges[to].last > last ? ranks->ranges[to].last : last;
    }
    FTR_RESERVE(ranks->ranges, ranks->capacity, ranks->count + 1);
    memmove(ranks->ranges + from + 1, ranks->ranges + to,
            (ranks->count - to) * sizeof *ranks->ranges);
    ranks->ranges[from] = (struct ftr_rank_range){first, last};
    ranks->count = ranks->count + 1 - (to - from);
}

bool ftr_ranks_has(const struct ftr_ranks *ranks, int rank)
{
    size_t index = first_reaching(ranks, rank);
    return index < ranks->count && ranks->ranges[index].first <= rank;
}

uint64_t ftr_ranks_size(const struct ftr_ranks *ranks)
{
    uint64_t size = 0;
    for (size_t i = 0; i < ranks->count; i++)
        size += (uint64_t)((int64_t)ranks->ranges[i].last - ranks->ranges[i].first + 1);
    return size;
}

void ftr_ranks_free(struct ftr_ranks *ranks)
{
    free(ranks->ranges);
    *ranks = (struct ftr_ranks){0};
}

void ftr_ranks_print(struct ftr_text *out, const struct ftr_ranks *ranks, size_t max_ranges)
{
    size_t shown = max_ranges && max_ranges < ranks->count ? max_ranges : ranks->count;
    for (size_t i = 0; i < shown; i++) {
        struct ftr_rank_range range = ranks->ranges[i];
        ftr_text_printf(out, "%s%d", i ? "," : "", range.first);
        if (range.last > range.first)
            ftr_text_printf(out, "-%d", range.last);
    }
    if (shown < ranks->count) {
        struct ftr_ranks rest = {ranks->ranges + shown, ranks->count - shown, 0};
        ftr_text_printf(out, " and %" PRIu64 " more", ftr_ranks_size(&rest));
    }
}

/* Takes a rank and the spaces after it. */
static bool take_rank(const char **at, int *rank)
{
    if (**at < '0' || **at > '9')
        return false;
    char *end;
    long long value = strtoll(*at, &end, 10);
    *at = end + strspn(end, " \t");
    *rank = (int)value;
    return value <= INT_MAX;
}

static bool take_ranges(const char *at, struct ftr_ranks *ranks)
{
    while (*(at += strspn(at, ", \t\r\n"))) {
        int first, last;
        if (!take_rank(&at, &first))
            return false;
        last = first;
        if (*at == '-') {
            at += 1 + strspn(at + 1, " \t");
            last = INT_MAX;
            if (*at && *at != ',' && (!take_rank(&at, &last) || last < first))
                return false;
        }
        ftr_ranks_add(ranks, first, last);
    }
    return ranks->count;
}

bool ftr_parse_ranks(const char *text, struct ftr_ranks *ranks)
{
    struct ftr_span span = ftr_trim(ftr_is_word(text, "all *") ? "0-" : text);
    if (span.size >= 2 && span.at[0] == '[' && span.at[span.size - 1] == ']')
        span = (struct ftr_span){span.at + 1, span.size - 2};
    char *list = ftr_copy(span.at, span.size);
    struct ftr_ranks parsed = {0};
    bool sound = take_ranges(list, &parsed);
    for (size_t i = 0; sound && i < parsed.count; i++)
        ftr_ranks_add(ranks, parsed.ranges[i].first, parsed.ranges[i].last);
    ftr_ranks_free(&parsed);
    free(list);
    return sound;
}
