#include "live/space.h"

#include "base/find.h"
#include "read/symbols/symbols.h"
#include "record/journal/budget.h"
#include "record/journal/copier.h"
#include "record/journal/journal.h"
#include "record/journal/slots.h"
#include "record/journal/storage.h"
#include "record/placement/place.h"
#include "record/runtime/clock.h"
#include "record/runtime/settings.h"
#include "record/start_facts.h"
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    LARGEST_COUNTING_WORLD = 64, /* each process that counts lists the run's folder */
    COUNTS_PER_SHARE = 16,
    /* Under `ulimit -v` a binary is mapped only if it is small, or a small part of the limit. */
    SMALL_BINARY = 12 << 20,
    ADDRESS_SPACE_PARTS = 64,
};

/* Counts the run's processes by their journals. No launcher's count includes spawned worlds, or the
 * other programs of one FITRACE_RUN. */
static uint32_t count_journals(void)
{
    char stem[PATH_MAX];
    char *slash = ftr_place_path("", stem, sizeof stem) ? strrchr(stem, '/') : NULL;
    if (slash && ftr_journal_header()->world)
        slash = memrchr(stem, '/', (size_t)(slash - stem));
    if (!slash)
        return 0;
    glob_t found = ftr_find_below(stem, (size_t)(slash + 1 - stem),
                                  "{,world-*/}*" FTR_JOURNAL_SUFFIX, GLOB_NOSORT);
    uint32_t count = (uint32_t)found.gl_pathc;
    globfree(&found);
    return count;
}

static void lower_yaml(uint64_t limit)
{
    struct ftr_header *header = ftr_journal_header();
    header->max_yaml = MIN(header->max_yaml, limit);
}

static void review_share(uint64_t held)
{
    static uint64_t held_at_count;
    static int counted_world_size;
    int world_size = ftr_journal_header()->world_size;
    uint32_t processes = 0;
    if (world_size != counted_world_size) {
        counted_world_size = world_size;
        processes = ftr_budget_recorded_ranks(world_size);
    } else if (world_size <= LARGEST_COUNTING_WORLD &&
               held > held_at_count + ftr_budget.journal / COUNTS_PER_SHARE) {
        held_at_count = held;
        processes = count_journals();
    }
    if (!ftr_budget_share_among(processes))
        return;
    static struct ftr_thread *own;
    if (own || (own = ftr_thread_new_own()))
        ftr_start_facts_update_budget(own);
    lower_yaml(ftr_budget.yaml);
    if (!ftr_settings.has_max_size)
        ftr_slots_limit(ftr_budget.journal, FTR_LIMIT_BUDGET);
}

/* `free` is this process's part of a file system on which it holds `held` bytes. */
static void review_journal(uint64_t free, uint64_t held, bool can_shrink)
{
    uint64_t bytes = ftr_slots_bytes();
    if (ftr_settings.has_max_size || free >= FTR_JOURNAL_STOPS * held)
        return;
    bool shrinks = can_shrink && free < FTR_TRACE_SHRINKS * held;
    ftr_slots_limit(shrinks ? bytes / 4 : bytes, FTR_LIMIT_FREE_SPACE);
}

static bool review_yaml(uint64_t free, uint64_t held)
{
    if (ftr_settings.has_max_yaml || free >= FTR_YAML_STOPS * held)
        return false;
    lower_yaml(FTR_YAML_GAVE_WAY);
    return free < FTR_JOURNAL_STOPS * held;
}

static bool may_ask_file_server(uint64_t held)
{
    static uint64_t held_before, next_ns;
    if (held == held_before || ftr_monotonic_ns() < next_ns)
        return false;
    held_before = held;
    next_ns = ftr_monotonic_ns() + ftr_copier_interval_ns();
    return true;
}

static uint64_t free_beside_copy(int yaml)
{
    int descriptor = yaml >= 0 ? yaml : ftr_place_open(FTR_JOURNAL_SUFFIX, O_PATH);
    uint64_t free = ftr_storage_free(descriptor);
    if (descriptor != yaml)
        close(descriptor);
    return free;
}

static void review_address_space(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        ftr_symbols_unmap(MAX(SMALL_BINARY, limit.rlim_cur / ADDRESS_SPACE_PARTS));
}

bool ftr_space_review(int yaml, uint64_t yaml_bytes)
{
    review_address_space();
    uint64_t journal_bytes = ftr_slots_bytes(), held = journal_bytes + yaml_bytes;
    uint64_t free = ftr_storage_free(ftr_journal_descriptor()) / ftr_budget.node_processes;
    bool in_place = !ftr_journal_header()->local_path[0];
    if (!in_place) {
        review_journal(free, journal_bytes, true);
        if (!may_ask_file_server(held))
            return false;
        free = free_beside_copy(yaml) / ftr_budget.processes;
    }
    review_share(held);
    if (review_yaml(free, held) && yaml_bytes > 2 * (uint64_t)FTR_LEAST_YAML)
        return true; /* emptying the YAML may free enough */
    review_journal(free, held, in_place);
    return false;
}
