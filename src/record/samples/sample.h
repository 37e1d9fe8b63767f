/* Takes the backtrace of another thread and leaves that thread undisturbed: none of its system
 * calls fails or returns early. For the live thread. */
#pragma once

#include "record/crash/unwind.h"

struct ftr_sample {
    bool asleep;
    long system_call;           /* in which it sleeps */
    struct ftr_backtrace trace; /* without fitrace's own frames */
};

/* False, with no frames, if the thread has ended, or was neither asleep nor running its own code
 * for a tenth of a second. */
FTR_EXPORT bool ftr_sample_take(struct ftr_sample *sample, pid_t tid);

/* Equal for samples of the same place. */
FTR_EXPORT uint64_t ftr_sample_key(const struct ftr_sample *sample);

/* The name of the file that holds a frame, with no folder; "" for the program, or for no file. */
FTR_EXPORT const char *ftr_sample_file(const struct ftr_sample *sample, size_t frame);

/* Puts `backtrace` into an open event. */
FTR_EXPORT void ftr_sample_put(struct ftr_thread *out, const struct ftr_sample *sample);
