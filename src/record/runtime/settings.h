/* The FITRACE_* variables, read once when the trace starts. */
#pragma once

#include "base/compiler.h"
#include <stdbool.h>
#include <stdint.h>

enum {
    FTR_DEFAULT_MAX_SIZE = 1 << 30,
    FTR_DEFAULT_MAX_YAML = 256 << 20,
    FTR_LEAST_JOURNAL = 256 << 10,
    FTR_LEAST_YAML = 64 << 10,
};

struct ftr_settings {
    const char *dir, *run;     /* run is NULL if unset */
    const char *calls, *ranks; /* NULL for all */
    bool yaml, show_secrets;
    bool portable_clock; /* FITRACE_CLOCK=monotonic */
    bool local_journal;  /* FITRACE_JOURNAL=local: treat the run's folder as one that cannot map */
    uint64_t max_size, max_yaml;
    bool has_max_size, has_max_yaml; /* the user chose it, so the budget does not lower it */
    uint64_t checkpoints; /* bytes between two; 0 to follow their cost and the size of the job */
    double hang, pause;   /* seconds; 0 is off */
};

extern FTR_EXPORT struct ftr_settings ftr_settings;

/* For a bad value the default stands. */
void ftr_settings_read(void);

/* Prints one line for each bad value or unknown name. One process of each job calls it. */
void ftr_settings_print_warnings(void);

bool ftr_settings_want_rank(int rank); /* a process with no rank is always wanted */
bool ftr_settings_want_call(const char *function);

/* At the end: says so if FITRACE_CALLS let no call through. */
void ftr_settings_warn_of_filter(void);
