/* What the unit tests share: seeded numbers, and a recorder that runs in a child process. */
#pragma once

#include "read/journal/reader.h"
#include "record/calls/site.h"

#include <setjmp.h>
#include <stdarg.h>
#include <sys/types.h>

#include <cmocka.h>

static inline uint64_t next_random(uint64_t *seed)
{
    return ftr_mix(++*seed, 0x2545f4914f6cdd1d);
}

/* Makes and enters an empty folder; for cmocka's setup and teardown. */
int enter_scratch(void **state);
int leave_scratch(void **state);

#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)

/* Runs `body` in a child that records into the folder `run`. `settings` are NAME=VALUE, up to NULL.
 */
pid_t start_recording(void (*body)(void), const char *run, const char *const *settings);
void expect_clean_exit(pid_t child);

/* The one file of the run with that suffix. The caller frees the path. */
char *find_file(const char *run, const char *suffix);
struct ftr_reader *open_journal(const char *run, unsigned flags);
struct ftr_text read_file(const char *path);

/* The site of a return address, with no path. */
struct ftr_site *site_at(struct ftr_thread *thread, const struct ftr_function *function,
                         const void *caller);

/* Zeroed memory that children share. */
void *share(size_t size);
