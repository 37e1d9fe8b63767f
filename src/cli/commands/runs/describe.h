/* What `list` and `clean` say of a run. */
#pragma once

#include "cli/columns.h"
#include "cli/commands/runs/survey.h"

/* One word. It reads the ends of only a few journals, those that fell silent first. */
const char *ftr_run_ending(const struct ftr_surveyed_run *run);

/* The command of `fitrace run`, or else that of the lowest rank. NULL if unknown. For free(). */
char *ftr_run_command_line(const struct ftr_surveyed_run *run);

struct ftr_figure ftr_figure_local_time(int64_t wall_ns); /* 2026-03-01 14:05 */
struct ftr_figure ftr_figure_utc_time(int64_t wall_ns);   /* 2026-03-01T13:05:09Z */
