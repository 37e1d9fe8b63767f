/* The one rule for which frame is the user's. Findings, tables, pages and printed reports go by it.
 */
#pragma once

#include "read/render/frames.h"

/* Whose code a frame is. A later one is nearer to what the user wrote. */
enum ftr_owner {
    FTR_RUNTIME, /* the C library, MPI with its bindings and what lies under it, Python itself */
    FTR_KNOWN_LIBRARY, /* PETSc, HDF5 and the like, installed headers, and Python's packages */
    FTR_INSTALLED,     /* any other file of a system's package, which may be the application */
    FTR_OWN_NO_LINE,   /* any other code without a line */
    FTR_OWN_LINE,
};

enum ftr_owner ftr_source_frame_owner(struct ftr_source_frame frame);

/* True for the C library, the compilers' libraries, MPI, and what lies under MPI. */
bool ftr_location_is_runtime(const struct ftr_location *location);

/* True for the native frames of Python's interpreter. Lists of frames are better without them. */
bool ftr_location_is_interpreter(const struct ftr_location *location);

struct ftr_users_frame {
    /* The innermost frame of the nearest owner; it has no location if all are FTR_RUNTIME. */
    struct ftr_source_frame frame;
    enum ftr_owner owner;
    size_t index; /* of `frame` in the list */
    /* The library's function that this frame called; it has no location if the call is direct. */
    struct ftr_source_frame library_call;
};

struct ftr_users_frame ftr_users_frame(const struct ftr_frames *frames);
struct ftr_users_frame ftr_users_frame_of_backtrace(struct ftr_reader *reader,
                                                    struct ftr_value backtrace);

/* The user's frame, and then those of its callers that have the same owner. A recursion counts as
 * its innermost frame. For ftr_frames_free(). */
struct ftr_frames ftr_users_frames(const struct ftr_frames *frames);

/* Adds "VecNorm" or "h5py's File.close". */
void ftr_library_call_name(struct ftr_text *out, struct ftr_source_frame call);

/* Adds the words that follow the name of a call, with the space or comma before them:
 *
 *     " at a.c:3"
 *     " in Comm::forward(int)"
 *     ", in VecNorm, called from residual at solver.c:88"
 *
 * and then ", called from main at a.c:9" for up to `callers` more of the user's frames. It is the
 * program's text. Nothing is added for an empty list. */
void ftr_frames_phrase(struct ftr_text *out, const struct ftr_frames *frames, size_t callers);

/* True if the interpreter is shutting down, and none of the frames is the user's own. */
bool ftr_frames_are_pythons_exit(const struct ftr_frames *frames);
