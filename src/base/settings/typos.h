/* How far a typed name is from a real one. Case is ignored throughout. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The fewest letters to add, drop, change or swap with a neighbour to turn one into the other. */
size_t ftr_typos_between(const char *left, const char *right);

/* The first of the names that are fewest typos from `typed`, or NULL if that is over `most_typos`.
 */
const char *ftr_nearest_name(const char *typed, const char *const *names, size_t count,
                             size_t most_typos);

/* True if the two are one typo apart, if one begins the other, or if they begin alike for four
 * letters. This suits the names of commands and options, which people shorten. */
bool ftr_resembles(const char *typed, const char *meant);
