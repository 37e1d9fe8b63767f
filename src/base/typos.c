#include "base/typos.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum {
    LONGEST_COMPARED = 48
};

static bool are_alike(char one, char other)
{
    return tolower((unsigned char)one) == tolower((unsigned char)other);
}

static size_t typos_between(const char *left, const char *right)
{
    size_t rows = strnlen(left, LONGEST_COMPARED);
    size_t columns = strnlen(right, LONGEST_COMPARED);
    size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = cost[i - 1][j - 1] + !are_alike(left[i - 1], right[j - 1]);
                best = cost[i - 1][j] + 1 < best ? cost[i - 1][j] + 1 : best;
                best = cost[i][j - 1] + 1 < best ? cost[i][j - 1] + 1 : best;
            }
            if (i > 1 && j > 1 && are_alike(left[i - 1], right[j - 2]) &&
                are_alike(left[i - 2], right[j - 1]) && cost[i - 2][j - 2] + 1 < best)
                best = cost[i - 2][j - 2] + 1;
            cost[i][j] = best;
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
        size_t typos = typos_between(typed, names[i]);
        if (typos < fewest) {
            fewest = typos;
            nearest = names[i];
        }
    }
    return nearest;
}
