/* A launcher's command line: options, a program and its arguments, and again after each ":". */
#pragma once

#include <stdbool.h>

/* With one dash or two. `names` are parted by spaces. */
bool ftr_is_option(const char *argument, const char *names);

/* The launcher's first option from this word on, and the one after an option with its values. Both
 * pass over programs and their arguments, and give the closing NULL's place at the end. */
char **ftr_first_option(char **word);
char **ftr_next_option(char **option);

#define FTR_EACH_OPTION(at, words)                                                                 \
    for (char **at = ftr_first_option(words); *at; at = ftr_next_option(at))

/* True at a ":" and at the closing NULL. */
bool ftr_ends_program(char *const *word);
char **ftr_program_end(char **word); /* the first such place from this word on */
