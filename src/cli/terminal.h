/* Output, messages, colour and the line of progress. */
#pragma once

#include "base/text.h"
#include <stdbool.h>

enum ftr_exit {
    FTR_EXIT_FINE = 0,
    FTR_EXIT_FOUND = 1,   /* errors or differences were found */
    FTR_EXIT_TROUBLE = 2, /* bad usage, an unreadable run or a failed write */
};

/* Lines on stderr that begin "fitrace: ". The last exits with FTR_EXIT_TROUBLE. */
void ftr_warn(const char *format, ...) FTR_PRINTF(1, 2);
void ftr_warn_of_each(const char *lines, size_t size); /* each ends in a newline */
_Noreturn void ftr_fail(const char *format, ...) FTR_PRINTF(1, 2);

/* Writes the text to stdout and empties it. A closed pipe ends the program quietly, and any other
 * failure with a message. Output through stdio is checked in the same way at exit. */
void ftr_print(struct ftr_text *text);

/* A line on stdout that says what was done. */
void ftr_note(const char *format, ...) FTR_PRINTF(1, 2);

/* True unless stdout is a file: a terminal or a pager would mix it with a line of progress. */
bool ftr_output_is_shown(void);

enum ftr_colour {
    FTR_PLAIN,
    FTR_BOLD,
    FTR_RED,
    FTR_YELLOW,
    FTR_GREEN,
    FTR_CYAN,
};

/* The escape sequence, or "" unless stdout is a terminal that wants colour. */
const char *ftr_colour(enum ftr_colour colour);

/* Between these calls, work that lasts over a second shows a line of progress on stderr, if that
 * is a terminal. Printing clears the line. `total` may be 0 if it is unknown. With no
 * `units`, the line is a bar. */
void ftr_progress_begin(const char *doing, uint64_t total, const char *units);
void ftr_progress_add(uint64_t done); /* from any thread */
void ftr_progress_end(void);
