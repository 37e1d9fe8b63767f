/* Whether the process that writes a journal still runs, as far as this host can tell. */
#pragma once

#include "format/index.h"
#include "format/layout.h"
#include <stdbool.h>

enum ftr_life {
    FTR_LIFE_RUNS,   /* it holds its lock, or its heartbeat was seen to move */
    FTR_LIFE_QUIET,  /* unknown, and no heartbeat is due yet */
    FTR_LIFE_SILENT, /* unknown, and its heartbeat is overdue */
    FTR_LIFE_LOST,   /* the same, by more than a minute */
    FTR_LIFE_GONE,   /* for certain */
};

static inline bool ftr_life_is_overdue(enum ftr_life life)
{
    return life == FTR_LIFE_SILENT || life == FTR_LIFE_LOST;
}

/* The evidence that a process is gone. */
enum ftr_proof {
    FTR_PROOF_NONE,
    FTR_PROOF_LAUNCHER, /* it fell silent, and its launcher has returned */
    FTR_PROOF_HOST,
};

/* Bytes of the journal on which locks of open file descriptions are taken. */
enum {
    FTR_LOCK_OF_WRITER,
    FTR_LOCK_OF_COLLECTOR,
};

/* Follows the header, in its padding. Zeros mean that nothing is known. */
struct ftr_presence {
    char boot_id[40]; /* of the writer's kernel */
    uint64_t pid_namespace;
    uint64_t device, inode; /* of the file that the writer keeps locked */
    uint32_t lag_ms;        /* in a copy: how soon the next one follows */
    uint32_t proof;
};

/* Follows the `struct ftr_preamble`, in a node-local journal only. */
struct ftr_copy_place {
    uint64_t device, inode;
    uint32_t flush_failed; /* the copy may lack bytes that were written to it */
    char path[3072];
};

struct ftr_preamble {
    struct ftr_header header;
    struct ftr_presence presence;
    struct ftr_index index;
};

_Static_assert(sizeof(struct ftr_preamble) + sizeof(struct ftr_copy_place) <= 4096,
               "they share the header's page");

/* Fills in `boot_id` and `pid_namespace` for the calling process. */
void ftr_presence_of_caller(struct ftr_presence *presence);

bool ftr_preamble_read(int descriptor, struct ftr_preamble *preamble);
bool ftr_is_same_process(const struct ftr_header *one, const struct ftr_header *other);
bool ftr_is_this_host(const struct ftr_header *header); /* by name */
bool ftr_is_locked_by_writer(int descriptor);

/* What reading a journal once shows about its process. */
struct ftr_life_signs {
    enum ftr_life life;
    enum ftr_proof proof;
    bool shares_pids;         /* its process id means the same to the caller */
    struct ftr_header header; /* of the node-local original, if that is in reach */
    int64_t lag_ns;           /* how long the process may have run on past that header */
    int64_t age_ns;           /* of the heartbeat, by clocks that may disagree */
};

/* False if there is no journal. Never waits. */
bool ftr_life_signs_read(const char *journal_path, struct ftr_life_signs *signs);
enum ftr_life ftr_life_at(const char *journal_path); /* FTR_LIFE_GONE if there is none */

/* The state of a process that is not known to be gone, after so long without a heartbeat. */
enum ftr_life ftr_life_after(const struct ftr_life_signs *signs, int64_t silence_ns);

/* How long to watch such a process for a heartbeat. */
int64_t ftr_life_watch_ns(const struct ftr_life_signs *signs);

static inline struct ftr_anchor ftr_heartbeat_of(const struct ftr_header *header)
{
    return header->latest[header->latest_index & 1];
}
