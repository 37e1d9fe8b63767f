/* Node-local journals whose processes are gone. Collecting one completes its copy in the run's
 * folder and removes it. Only this user's files are touched, and any number may collect at once. */
#pragma once

#include "read/journal/reader.h"
#include <glob.h>

/* The node-local journals on this host, living ones too. `tmpdir` may be NULL. For globfree(). */
glob_t ftr_local_journals(const char *tmpdir);

/* Does nothing unless its process is gone. Uses no heap, and may wait for a file server. */
void ftr_collect_journal(const char *path);

/* Collects each of the node-local journals on this host. */
void ftr_collect_all_journals(void);

/* For a process that has ended or fallen silent, and whose launcher has returned: collects its
 * journal if that is on this host, and notes in the run's folder that the process is gone. */
void ftr_collect_after_launcher(struct ftr_reader *reader);
