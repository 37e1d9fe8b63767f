/* Opening and replaying a run, with the messages that every command gives. */
#pragma once

#include "analyse/replay/sources.h"
#include "cli/terminal.h"

/* These end the program with advice if there is nothing to read. */
struct ftr_run *ftr_input_run(const char *where);
struct ftr_run *ftr_input_run_or_failure(const char *where); /* which may have no process */
void ftr_input_sources(struct ftr_sources *sources, const struct ftr_run *run);

/* Opens one of two runs to compare. If the other is NAME-2, NAME means the first run of that name
 * and not, as it usually does, the newest. */
struct ftr_run *ftr_input_run_beside(const char *where, const char *other);

/* Adds the line that ends text output: "LEAD run app-4711, started 2026-03-01 14:05:09 CET". */
void ftr_input_cite(const struct ftr_run *run, const char *lead, struct ftr_text *out);

/* Prints that line after a file was written to `path`, unless that may be stdout itself. */
void ftr_input_cite_for_file(const struct ftr_run *run, const char *path);

/* For commands that compare times across ranks. Call it before opening the sources. */
void ftr_input_align_clocks(struct ftr_run *run);

/* What the run's journals take on disk; UINT64_MAX if one has gone. */
uint64_t ftr_input_bytes(const struct ftr_run *run);

void ftr_input_warn_of_gaps(const struct ftr_sources *sources);

/* An observer that counts calls for the line of progress. */
extern const struct ftr_observer ftr_progress_observer;
