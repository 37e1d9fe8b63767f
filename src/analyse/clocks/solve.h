/* Finds corrections to clocks from what is known to have happened in order. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Something on host `from` came before something on host `to`, which read `lead` later on the
 * uncorrected clocks. Times are in nanoseconds. */
struct ftr_clock_fact {
    size_t from, to;
    double sent, lead;
};

/* Time t on the host becomes t + shift + t * rate. */
struct ftr_correction {
    double shift, rate;
};

struct ftr_clock_problem {
    const struct ftr_clock_fact *facts;
    size_t fact_count;
    struct ftr_correction *hosts; /* the answer so far; host 0 is never corrected */
    size_t host_count;
};

/* Each improves the answer and returns the least lead that is left, which is negative if no answer
 * of that form keeps every fact. */
double ftr_clocks_least_lead(const struct ftr_clock_problem *problem); /* changes nothing */
double ftr_clocks_fit_shifts(const struct ftr_clock_problem *problem);
double ftr_clocks_fit_rates(const struct ftr_clock_problem *problem);
