/* Finds the folders and journals of a run. */
#pragma once

#include "base/text.h"
#include <stdbool.h>

enum {
    FTR_GATHERED_DEPTH = 3, /* as in HOST/fitrace.data/RUN */
};

struct ftr_paths {
    char **items;
    size_t count, capacity;
};

void ftr_paths_free(struct ftr_paths *paths);

bool ftr_is_world_folder(const char *name); /* such as "world-1" */

/* The journals in one folder and in its worlds, by name. */
struct ftr_paths ftr_folder_journals(const char *folder);

/* The folders that hold journals at most `depth` levels below this one, the newest first. */
struct ftr_paths ftr_folders_below(const char *folder, int depth);

/* True if both list one job, so that they are parts of a run from different disks. */
bool ftr_folders_share_job(const char *one, const char *other);
bool ftr_folder_lists_jobs(const char *folder);

/* Turns what the user typed into a folder with journals in it or below it, with links resolved. On
 * failure returns NULL and adds why to `problem`, unless that is NULL. */
char *ftr_folder_resolve(const char *where, struct ftr_text *problem);
