/* Writes a run for other viewers. Each export reads its sources to the end, and lets `also` watch.
 * A failed write to `out` ends the work early, and is left in the stream's error flag. */
#pragma once

#include "analyse/diagnose/diagnose.h"
#include "analyse/replay/sources.h"
#include <stdio.h>

void ftr_export_chrome(const struct ftr_sources *sources, const struct ftr_observer *also,
                       FILE *out);

/* A line for each call path, as the tools for flame graphs take it. */
void ftr_export_folded(const struct ftr_sources *sources, const struct ftr_observer *also,
                       FILE *out);

/* One self-contained HTML page of under 20 MB, with the diagnosis. */
void ftr_export_page(const struct ftr_sources *sources, const struct ftr_observer *also, FILE *out);

/* Adds the findings as a SARIF 2.1.0 log. Files are relative to the working directory if they lie
 * in it. */
void ftr_export_sarif(const struct ftr_findings *findings, size_t suppressed,
                      const struct ftr_run *run, struct ftr_text *out);

/* Writes FOLDER/NAME.otf2 and its companions. On failure adds why to `problem`. */
bool ftr_export_otf2(const struct ftr_sources *sources, const struct ftr_observer *also,
                     const char *folder, const char *name, struct ftr_text *problem);
