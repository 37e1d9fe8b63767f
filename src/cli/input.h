/* Opening and replaying a run, with the messages that every command gives. */
#pragma once

#include "analyse/sources.h"
#include "cli/command.h"

/* These end the program with advice if there is nothing to read. */
struct ftr_run *ftr_input_run(const char *where);
void ftr_input_sources(struct ftr_sources *sources, const struct ftr_run *run);

/* For commands that compare times across ranks. Call it before opening the sources. */
void ftr_input_align_clocks(struct ftr_run *run);

void ftr_input_warn_of_gaps(const struct ftr_sources *sources);

/* An observer that counts calls for the line of progress. */
extern const struct ftr_observer ftr_progress_observer;
