/* The file that a command writes, where "-" is stdout. Failure ends the program with a message. */
#pragma once

#include <stdio.h>

/* Only the user may read it, as with the trace that it comes from. */
FILE *ftr_destination_open(const char *path);

/* Says what was written and how to use it, or removes a file that could not be completed. */
void ftr_destination_close(FILE *file, const char *path, const char *advice);
