/* Synthetic jobs, for tests of the analyses that start no MPI. A test states what the ranks did:
 *
 *     JOB(2, "*: MPI_Init",
 *            "0: MPI_Send count=20 dest=1 tag=7 at=ring.c:12",
 *            "1: MPI_Recv count=20 source=0 tag=8 at=ring.c:14 unfinished",
 *            "0: MPI_Finalize unfinished",
 *            "*: sleep 5; running");
 *     EXPECT(0, "error deadlock 1", "MPI_Recv at ring.c:14");
 *
 * docs/adding-a-check.md describes the lines. A job lasts until the next one, or the test's end. */
#pragma once

#include "analyse/diagnose/diagnose.h"
#include "words.h"

#define STRINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define JOB(ranks, ...) job_begin(ranks, STRINGS(__VA_ARGS__))
void job_begin(int ranks, const char *const *lines);
void job_add(const char *format, ...) FTR_PRINTF(1, 2); /* one more line */

/* Fresh readers, one for each rank, in order. The job closes them. */
struct ftr_reader *const *job_readers(void);
/* Replays the job for an observer. Its `ended` is the place to look at what is pending. */
void job_replay(const struct ftr_observer *observer);
const struct ftr_findings *job_findings(void);

/* The finding at this index begins with `heading`, which is "SEVERITY KIND" and then perhaps all
 * its ranks, as in "error crash 0 2". Its message has each further string, or lacks it if that
 * starts with "!". */
#define EXPECT(index, ...) job_expect(index, STRINGS(__VA_ARGS__), __FILE__, __LINE__)
#define EXPECT_FINDINGS(count) job_expect(count, NULL, __FILE__, __LINE__)
void job_expect(size_t index, const char *const *texts, const char *file, int line);

int job_end(void **state);
#define JOB_TEST(name) cmocka_unit_test_teardown(name, job_end)
