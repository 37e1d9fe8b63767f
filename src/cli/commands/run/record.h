/* Notes a command of `fitrace run` in the folder of runs, so that the latest run is its own. */
#pragma once

#include "read/run/commands.h"

/* The command's words as one line, without secrets. The caller frees it. */
char *ftr_command_line(char *const *words);

/* Unsets the link to the latest run, so that an earlier command's run is not taken for this one's.
 */
void ftr_record_start(const char *runs);

struct ftr_made_run {
    char *path;
    int64_t start_wall_ns;
    bool failed;
    bool has_only_singletons; /* the wrong launcher causes this, and may exit with 0 */
};

/* Notes the ending in each of the command's runs, which are given oldest first, and makes the first
 * that failed, or else the last, the latest. Returns that one's index. */
size_t ftr_record_ending(const char *runs, struct ftr_launched command,
                         const struct ftr_made_run *made, size_t count);

/* The same for a command that traced no process. It gets a run with no journal, named after the
 * program and the pid of `fitrace run`, which is this process's parent. A command that succeeded
 * gets one only if an earlier command's run would otherwise be the latest. */
void ftr_record_untraced(const char *runs, struct ftr_launched command, const char *program);
