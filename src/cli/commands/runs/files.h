/* The files that fitrace itself made in a run's folder. No link is followed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct ftr_run_files {
    struct ftr_run_file {
        char *name;    /* within its folder */
        size_t folder; /* in `folders` */
        bool is_journal;
        int64_t changed; /* seconds on the wall clock */
    } * all;
    size_t count, capacity;
    char **folders; /* ".", then the worlds */
    size_t folder_count, folder_capacity;
    uint64_t bytes; /* that they take on disk */
    size_t foreign; /* how many other entries there are */
};

/* Finds none unless the folder holds a journal or lists a job. */
struct ftr_run_files ftr_run_files_find(const char *run);
void ftr_run_files_free(struct ftr_run_files *files);

/* Removes them, and the folders that are then empty. Returns 0 or the first errno. */
int ftr_run_files_remove(const char *run, const struct ftr_run_files *files);
