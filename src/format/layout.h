/* The bytes of a journal, little-endian. docs/journal.md describes each record. */
#pragma once

#include "base/hash.h"

#define FTR_FORMAT 2
#define FTR_MAGIC "\211fitrace"
#define FTR_CHUNK_MAGIC 0x6b6e6863
#define FTR_JOURNAL_SUFFIX ".journal"
#define FTR_YAML_SUFFIX ".yaml"
#define FTR_CLOCK_SKEW_SECONDS 600 /* an older heartbeat is a dead process's, whatever its host */

enum ftr_state {
    FTR_STATE_OPEN,    /* running, or killed without warning */
    FTR_STATE_ENDED,   /* the last item was written */
    FTR_STATE_STOPPED, /* fitrace gave up, and the process ran on untraced */
};

/* How sure a process is of its rank. Of two processes that want one rank's name, the surer gets it.
 */
enum ftr_certainty {
    FTR_CERTAINTY_NONE,
    FTR_CERTAINTY_INHERITED, /* it has a launcher's variable, as any child of a rank has */
    FTR_CERTAINTY_EXPECTED,  /* it also uses MPI, or it has the rank from DMAPP or GASNet */
    FTR_CERTAINTY_CONFIRMED, /* MPI said so */
};

/* One moment on both clocks. */
struct ftr_anchor {
    uint64_t ticks;
    int64_t wall_ns;
};

/* The first `bytes` of the YAML file hold the items whose `order` is below this one. */
struct ftr_progress {
    uint64_t bytes;
    int64_t order;
    uint32_t facts; /* how many records of facts its `start` holds */
    uint32_t paths; /* how many `path` events it holds */
};

/* `latest` and `progress` each have two copies. The writer fills the one that is not in use and
 * then switches the index, so a reader never sees half an update. */
struct ftr_header {
    char magic[8];
    uint32_t format;
    uint32_t header_size, chunk_size; /* slot n is at header_size + n * chunk_size */
    uint32_t slots, streams;          /* how many so far */
    uint32_t state;
    int32_t rank, world, world_size;
    uint32_t pid;
    uint32_t rank_certainty; /* an ftr_certainty */
    uint32_t wrapped;        /* an ftr_limit, once old chunks have begun to make way */
    uint32_t latest_index, progress_index;
    uint64_t tick_ns;    /* nanoseconds a tick, times 2^32 */
    uint64_t unrecorded; /* calls for which there was no room */
    uint64_t max_yaml;   /* 0 if no YAML is kept beside the journal */
    struct ftr_anchor first, latest[2];
    struct ftr_progress progress[2];
    char host[72];
    char local_path[256]; /* if this file is a copy that may lag: the original, on `host` */
};

_Static_assert(sizeof(struct ftr_header) == 512, "the header's layout is part of the format");

/* A chunk belongs to one stream. Stream 0 holds definitions; each other serves one thread at a
 * time. */
struct ftr_chunk {
    uint32_t magic;
    uint32_t stream;
    uint64_t sequence;     /* from 1 within the stream; 0 while the slot is being reused */
    uint32_t used;         /* bytes of whole records, this header included */
    uint32_t next;         /* the slot of the stream's next chunk, plus 1 */
    uint64_t checksum;     /* of the records, once no more will come; else 0 */
    uint64_t ticks;        /* the base of the first time difference */
    uint64_t calls_before; /* calls that the stream's earlier chunks ended */
};

enum {
    FTR_DEFINITION_STREAM = 0,
    FTR_FIRST_TYPE = 32,   /* lower numbers are the plain types */
    FTR_MAX_DEPTH = 32,    /* of nested calls */
    FTR_MAX_PATH = 128,    /* frames of a call path */
    FTR_MAX_HELD = 1024,   /* fruitless polls open to folding at once */
    FTR_INLINE_MAX = 1024, /* longer values go ahead in parts */
    FTR_RECORD_MAX = 1536,
    FTR_VALUES_MAX = 64 << 20,
    FTR_CHUNK_MIN = 16 << 10,
    FTR_CHUNK_MAX = 256 << 10,
};

enum ftr_record {
    FTR_RECORD_EXIT = 1,
    FTR_RECORD_EXIT_FRUITLESS, /* the call is held, and repeats may be folded into it */
    FTR_RECORD_ABANDON,        /* the innermost call was left by longjmp or an exception */
    FTR_RECORD_FOLD,
    FTR_RECORD_RELEASE, /* the held calls are final */
    FTR_RECORD_NEXT_ID,
    FTR_RECORD_PARENT,
    FTR_RECORD_THREAD,
    FTR_RECORD_PART,
    FTR_RECORD_EVENT,
    FTR_RECORD_RESTATED,   /* an event that matters only to a reader who missed earlier chunks */
    FTR_RECORD_ENTER = 15, /* plus the site's number, which starts at 1 */
};

/* The repeats of a held call. It follows FTR_RECORD_FOLD, aligned to 8, and changes in place. */
struct ftr_fold_cell {
    uint64_t steps; /* twice the repeats that returned, plus 1 while one is under way */
    uint64_t last_entered;
    uint64_t samples, sampled_ticks;
};

/* Stream 0 is one run of bytes across its chunks: a kind, a size and that many bytes, repeated.
 * Definitions of a kind are numbered in order, from 1 or from FTR_FIRST_TYPE. */
enum ftr_definition {
    FTR_DEFINE_TYPE = 1,
    FTR_DEFINE_FUNCTION,
    FTR_DEFINE_MODULE,
    FTR_DEFINE_SITE,
    FTR_DEFINE_LABEL,
    FTR_DEFINE_LINES,
    FTR_DEFINE_FACTS,
    FTR_DEFINE_PATH,
    FTR_DEFINE_ADDRESSES,
};

enum ftr_value_tag {
    FTR_VALUE_NULL,
    FTR_VALUE_WORD,
    FTR_VALUE_STRING,
    FTR_VALUE_NAME, /* a string that needs no quotes if it is an identifier */
    FTR_VALUE_BYTES,
    FTR_VALUE_STRUCT,
    FTR_VALUE_ARRAY,
    FTR_VALUE_LIST,
    FTR_VALUE_MAP,
    FTR_VALUE_END,
};

/* A code word: module number << 48 | offset. Module 0 is code outside any file. */
#define FTR_CODE_MODULE_SHIFT 48
#define FTR_CODE_EXACT (UINT64_C(1) << 47) /* the instruction itself, not a return address */
#define FTR_CODE_CUT 0                     /* at the root of a path: outer frames are missing */
#define FTR_CODE_OFFSET(code) ((code) & (FTR_CODE_EXACT - 1))

/* Covers the chunk's records and what is fixed in its head. Never 0. */
static inline uint64_t ftr_chunk_checksum(const struct ftr_chunk *chunk)
{
    uint64_t head =
        ftr_mix(chunk->ticks, chunk->calls_before) ^ ftr_mix(chunk->stream, chunk->sequence);
    return ftr_hash(head, chunk + 1, chunk->used - sizeof *chunk) | 1;
}
