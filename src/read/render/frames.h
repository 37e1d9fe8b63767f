/* A call path or a backtrace as a list of frames, each with its best name. */
#pragma once

#include "read/journal/reader.h"

/* Its pointers last as long as the reader, and its strings are the program's text. */
struct ftr_source_frame {
    const struct ftr_location *location; /* NULL if there is no such frame */
    const struct ftr_line *line;         /* NULL if it has no file and line */
    const char *function;                /* demangled; NULL if unknown */
};

/* Innermost first, with a frame for each inlined function. The list ends at main(), or at Fortran's
 * main program: the C library's frames that start a process or a thread are left out. */
struct ftr_frames {
    struct ftr_source_frame *all;
    size_t count, capacity;
    bool cut; /* outer frames are missing */
};

struct ftr_frames ftr_frames_of_path(struct ftr_reader *reader, struct ftr_call_path path);
struct ftr_frames ftr_frames_of_site(struct ftr_reader *reader, uint64_t site);
struct ftr_frames ftr_frames_of_backtrace(struct ftr_reader *reader, struct ftr_value backtrace);
void ftr_frames_free(struct ftr_frames *frames);

/* One of the functions that are inlined at a location, innermost first. */
struct ftr_source_frame ftr_source_frame_at(const struct ftr_location *location, size_t index);

/* The frame in the form of `at`: "a.c:3" or "libm.so.6+0x12". */
void ftr_source_frame_position(struct ftr_text *out, struct ftr_source_frame frame);

/* The shortest name: "a.c:3", else "solve(int)", else "libm.so.6+0x12". */
void ftr_source_frame_name(struct ftr_text *out, struct ftr_source_frame frame);

/* The full name: "solve at a.c:3", else as above. Parameters are left out where there is a line. */
void ftr_source_frame_describe(struct ftr_text *out, struct ftr_source_frame frame);

/* Adds a C++ name without its return type, template arguments and parameters. */
void ftr_function_shorten(struct ftr_text *out, const char *function);

/* Equal for the same line, or without lines for the same address, in any process of any run. */
uint64_t ftr_source_frame_key(struct ftr_source_frame frame);
