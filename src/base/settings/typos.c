#include "base/settings/typos.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

enum {
    LONGEST_COMPARED = 48
};

static bool are_alike(char one, char other)
{
    return tolower((unsigned char)one) == tolower((unsigned char)other);
}

size_t ftr_typos_between(const char *left, const char *right)
{
    size_t rows = strnlen(left, LONGEST_COMPARED);
    size_t columns = strnlen(right, LONGEST_COMPARED);
    unsigned char cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = cost[i - 1][j - 1] + !are_alike(left[i - 1], right[j - 1]);
                best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1u);
            }
            if (i > 1 && j > 1 && are_alike(left[i - 1], right[j - 2]) &&
                are_alike(left[i - 2], right[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1u);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[rows][columns];
}

const char *ftr_nearest_name(const char *typed, const char *const *names, size_t count,
                             size_t most_typos)
{
    const char *nearest = NULL;
    size_t fewest = most_typos + 1;
    for (size_t i = 0; i < count; i++) {
        size_t typos = ftr_typos_between(typed, names[i]);
        if (typos < fewest) {
            fewest = typos;
            nearest = names[i];
        }
    }
    return nearest;
}

bool ftr_resembles(const char *typed, const char *meant)
{
    size_t same = 0;
    while (typed[same] && are_alike(typed[same], meant[same]))
        same++;
    if (!typed[same] || !meant[same])
        return same >= 2;
    return same >= 4 || ftr_typos_between(typed, meant) <= 1;
}
