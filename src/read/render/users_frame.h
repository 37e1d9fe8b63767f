/* Which frame of a backtrace is the user's. Printed reports and findings both go by this. */
#pragma once

#include "read/journal/reader.h"

struct ftr_source_frame {
    const struct ftr_location *location; /* NULL if there is no such frame */
    const struct ftr_line *line;         /* NULL if it has no file and line */
};

/* True for the C library, the compilers' libraries, MPI, and what lies under MPI. */
bool ftr_location_is_runtime(const struct ftr_location *location);

/* The innermost line of the user's own code. Failing that, the innermost line, and then the
 * innermost frame, outside the run-time libraries. */
struct ftr_source_frame ftr_users_frame(struct ftr_reader *reader, struct ftr_value backtrace);

/* True for a line of the user's own code. */
bool ftr_source_frame_is_own(struct ftr_source_frame frame);

/* One of the functions that are inlined at a location, innermost first. */
struct ftr_source_frame ftr_source_frame_at(const struct ftr_location *location, size_t index);

/* Adds the frame in the form of `at`. It is the program's text. */
void ftr_source_frame_describe(struct ftr_text *out, struct ftr_source_frame frame);
