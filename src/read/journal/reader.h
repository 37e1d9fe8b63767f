/* Reads one process's journal as a stream of items: `start`, then calls in the order of their
 * return and events in the order of their writing, threads merged. Folded polls come when their
 * loop ends, and unfinished calls last, innermost first, before `end`. Whatever is missing or
 * damaged is named by a `dropped` event with a `reason`.
 *
 * Memory does not grow with the number of calls, and no descriptor stays open between reads.
 * Different readers may be used on different threads. */
#pragma once

#include "base/text.h"
#include "read/journal/item.h"
#include "read/symbols/symbols.h"

struct ftr_process {
    const char *host;
    int rank, world, world_size; /* -1, 0 and 0 where there is none */
    int pid;
    enum ftr_state state;
    int64_t start_wall_ns;
    int64_t last_seen;      /* the last sign of life, on the scale of `t`; four a second */
    struct ftr_value start; /* the body of the `start` event */
};

enum ftr_read_flag {
    /* The journal may grow: NULL from ftr_reader_next() means "nothing more yet", and calls in
     * progress are given only after ftr_reader_finish(). Without it, the journal is read as it
     * stands, and calls in progress count as unfinished. */
    FTR_READ_FOLLOW = 1,
    /* Only the last chunk or two of each thread are read, with no `dropped` for the rest. */
    FTR_READ_TAIL = 2,
    FTR_READ_MPI_ONLY = 4, /* skip the calls of other layers */
};

/* Returns NULL if the file is no journal that this release can read, and adds why to `problem`
 * unless that is NULL. */
struct ftr_reader *ftr_reader_open(const char *path, unsigned flags, struct ftr_text *problem);
void ftr_reader_close(struct ftr_reader *reader);

/* Opens the journal whose header has this `pid` and `first`, even if it has been renamed. */
struct ftr_reader *ftr_reader_open_known(const char *path, int pid, struct ftr_anchor first,
                                         unsigned flags, struct ftr_text *problem);

/* The item lasts until the next call on this reader. NULL at the end. */
const struct ftr_item *ftr_reader_next(struct ftr_reader *reader);

/* The `reason` of the `dropped` event that stands for what a resumed reader has passed over. */
#define FTR_SKIPPED "skipped"

/* Before the first item: passes over all that lies before a late checkpoint, or before one that is
 * so many chunks earlier, in a time that does not depend on how much that is. The items are then
 * `start`, `dropped`, the checkpoint, and what follows. Other threads than the checkpoint's begin
 * somewhat earlier. If there is no such checkpoint, nothing changes. False if the journal is
 * damaged or has been overwritten there: the reader can then only be closed. */
bool ftr_reader_resume(struct ftr_reader *reader, uint64_t chunks_earlier);

/* True from then on, until it has given the last event of that checkpoint. */
bool ftr_reader_is_resuming(const struct ftr_reader *reader);

/* How far it has come. This ends at about the header's `slots`. */
uint64_t ftr_reader_chunks_begun(const struct ftr_reader *reader);

/* For FTR_READ_FOLLOW. Both look for what was added; after the second, no more is expected. */
void ftr_reader_refresh(struct ftr_reader *reader);
void ftr_reader_finish(struct ftr_reader *reader);

const struct ftr_process *ftr_reader_process(const struct ftr_reader *reader);

/* A time `t` on the wall clock of the process's host, corrected for drift. */
int64_t ftr_reader_wall_ns(const struct ftr_reader *reader, int64_t t);

/* Words of the classes TIME, DURATION, SITE, LABEL and CODE. Results last as long as the reader,
 * and are NULL for a number that the journal does not define. Strings are the program's text. */
int64_t ftr_reader_time(const struct ftr_reader *reader, uint64_t ticks);
int64_t ftr_reader_duration(const struct ftr_reader *reader, uint64_t ticks);
const char *ftr_reader_site(struct ftr_reader *reader, uint64_t number); /* as in `at` */
const struct ftr_function *ftr_reader_site_function(struct ftr_reader *reader, uint64_t number);
const char *ftr_reader_label(struct ftr_reader *reader, uint64_t label);
const struct ftr_location *ftr_reader_locate(struct ftr_reader *reader,
                                             uint64_t code); /* never NULL */

/* The binaries that the journal's code words refer to, numbered from 1. NULL past the last. */
const struct ftr_module *ftr_reader_module(const struct ftr_reader *reader, uint64_t number);

/* Code words for ftr_reader_locate(), innermost first. */
struct ftr_call_path {
    const uint64_t *codes;
    size_t count;
    bool cut; /* outer frames are missing */
};

/* The path that led to a site, from the caller of the traced function outwards. A site is one
 * function called through one path. The result lasts as long as the reader. */
struct ftr_call_path ftr_reader_site_path(struct ftr_reader *reader, uint64_t number);

/* Passes the source files of the reader's sites and known frames to ftr_file_name(), so that files
 * with one base name are told apart from the first use on. */
void ftr_reader_learn_files(struct ftr_reader *reader);

/* The rest is mostly for the writers of YAML files. */

/* Reads through the descriptor that the function gives each time. `keep_lines`, if set, gets each
 * location that is resolved to a line, encoded as an FTR_DEFINE_LINES. */
struct ftr_reader *ftr_reader_open_own(int (*descriptor)(void), unsigned flags,
                                       void (*keep_lines)(const void *definition, size_t size));

/* A second reader of the same journal, with other flags. NULL on failure. */
struct ftr_reader *ftr_reader_reopen(const struct ftr_reader *reader, unsigned flags);

/* Before the first item: passes over those whose `order` is lower, mostly without reading them. */
void ftr_reader_seek(struct ftr_reader *reader, int64_t order);

/* Like ftr_reader_next(), but NULL while the next item's `order` is not below the limit. */
const struct ftr_item *ftr_reader_next_before(struct ftr_reader *reader, int64_t limit);

/* Resolves the sites that have been defined since the last time. */
void ftr_reader_resolve_sites(struct ftr_reader *reader);

const struct ftr_header *ftr_reader_header(const struct ftr_reader *reader);
uint64_t ftr_reader_fact_records(const struct ftr_reader *reader); /* grows as `start` does */
