/* Diagnosing a run under --suppress and --fail-on, which `diagnose` and `run` share. */
#pragma once

#include "analyse/diagnose/suppressions.h"
#include "cli/command.h"
#include "read/run/run.h"

#define FTR_FAIL_ON_OPTION                                                                         \
    FTR_OPTION("fail-on", 0, "LEVEL",                                                              \
               "Exit with 1 on an error, warning or note, or worse; or never")
#define FTR_SUPPRESS_OPTION                                                                        \
    FTR_LIST_OPTION("suppress", 0, "FILE", "Leave out the findings that this file lists")

enum ftr_fail_on {
    FTR_FAIL_ON_ERROR = FTR_ERROR,
    FTR_FAIL_ON_WARNING = FTR_WARNING,
    FTR_FAIL_ON_NOTE = FTR_NOTE,
    FTR_FAIL_NEVER,
};

/* Which findings count, and which of them fail the command. */
struct ftr_policy {
    enum ftr_fail_on fail_on;
    struct ftr_suppressions suppressions;
    bool keeps_paths_apart; /* even if many lead to one line */
};

/* Reads the two options, and ends the program with advice if one is bad. */
struct ftr_policy ftr_policy_read(const struct ftr_arguments *arguments,
                                  enum ftr_fail_on otherwise);
void ftr_policy_free(struct ftr_policy *policy);

/* How many of the findings fail the command. They are the first ones. */
size_t ftr_policy_failures(const struct ftr_policy *policy, const struct ftr_findings *findings);

struct ftr_verdict {
    struct ftr_findings findings;
    size_t suppressed;
    bool is_quick;  /* it has only why the job failed or hangs */
    size_t resumed; /* how many journals were then read from a checkpoint */
};

/* Ends the program with advice if the run has journals and none can be read. */
struct ftr_verdict ftr_verdict_on(const struct ftr_run *run, const struct ftr_policy *policy,
                                  bool shows_progress);

/* The same from the ends of the journals, with no search for other faults. */
struct ftr_verdict ftr_quick_verdict_on(const struct ftr_run *run, const struct ftr_policy *policy);

/* Without `all`, it shows only the first few findings of each kind. */
void ftr_verdict_print(const struct ftr_verdict *verdict, const struct ftr_run *run, bool all);

/* Diagnoses and prints. Of a long run it prints the quick verdict at once, and then what the search
 * of the whole run adds. */
struct ftr_verdict ftr_verdict_tell(const struct ftr_run *run, const struct ftr_policy *policy,
                                    bool all);
