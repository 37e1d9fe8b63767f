#include "live/totals.h"

#include "base/io.h"
#include "live/read_back.h"
#include "read/totals/adder.h"
#include "record/journal/budget.h"
#include "record/journal/journal.h"
#include "record/journal/slots.h"
#include "record/placement/place.h"
#include "record/runtime/clock.h"
#include "record/runtime/settings.h"
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

enum {
    ITEMS_AT_ONCE = 1 << 17,
    RING_PARTS = 4, /* the totals are saved each time that one such part has been read */
    SHORTEST_PAUSE_NS = 1000000,
    LONGEST_PAUSE_NS = 25000000,
    /* With several threads, one may be interrupted between reading the clock and its record. */
    SETTLING_NS = 50000000,
};

static struct ftr_reader *reader;
static struct ftr_totals totals;
static struct ftr_adder *adder;

static bool is_fuller_than(uint64_t bytes, uint64_t quarters)
{
    return __atomic_load_n(&ftr_journal_header()->wrapped, __ATOMIC_RELAXED) ||
           bytes >= MIN(ftr_budget.journal, ftr_settings.max_size) / 4 * quarters;
}

/* True once the journal is half full, or at its present pace will be by the next round. */
static bool is_time_to_begin(void)
{
    static uint64_t before;
    uint64_t bytes = ftr_slots_bytes(), growth = before && bytes > before ? bytes - before : 0;
    before = bytes;
    return is_fuller_than(bytes + growth, 2);
}

/* The file is replaced in one step, so a kill leaves the old totals or the new. */
static void save(void)
{
    char draft[PATH_MAX], path[PATH_MAX];
    if (!ftr_place_path(FTR_DRAFT_SUFFIX, draft, sizeof draft) ||
        !ftr_place_path(FTR_TOTALS_SUFFIX, path, sizeof path))
        return;
    struct ftr_text text = {0};
    ftr_totals_encode(&totals, reader, &text);
    unlink(draft);
    int descriptor = ftr_place_open(FTR_DRAFT_SUFFIX, O_WRONLY | O_CREAT | O_EXCL);
    if (descriptor >= 0) {
        bool written = ftr_write_at(descriptor, text.data, text.size, 0);
        if (close(descriptor) != 0 || !written || rename(draft, path) != 0)
            unlink(draft);
    }
    ftr_text_free(&text);
}

/* True if it stopped early. It never stops between calls with the same `order`. */
static bool read_on(void)
{
    static int first_thread = -1;
    static bool is_threaded;
    int64_t limit = is_threaded ? ftr_reader_time(reader, ftr_ticks()) - SETTLING_NS : INT64_MAX;
    ftr_reader_refresh(reader);
    int count = 0;
    for (const struct ftr_item *item; (item = ftr_reader_next_before(reader, limit));) {
        ftr_adder_see(adder, item);
        if (FTR_UNLIKELY(item->thread != first_thread) && item->function) {
            is_threaded |= first_thread >= 0;
            first_thread = item->thread;
        }
        if (++count == ITEMS_AT_ONCE)
            limit = item->order + 1;
    }
    return count >= ITEMS_AT_ONCE;
}

bool ftr_totals_keep_up(bool is_busy)
{
    static uint64_t saved_at, pause_ns = SHORTEST_PAUSE_NS;
    if (!reader) {
        if (!is_time_to_begin() || !(reader = ftr_live_open_reader(FTR_READ_FOLLOW)))
            return false;
        adder = ftr_adder_new(&totals);
    }
    uint64_t before = ftr_reader_chunks_begun(reader);
    bool is_behind = read_on();
    uint64_t chunks = ftr_reader_chunks_begun(reader);
    uint64_t part = ftr_slots_bytes() / ftr_journal_header()->chunk_size / RING_PARTS;
    if (chunks > saved_at + part && is_fuller_than(ftr_slots_bytes(), 3)) {
        saved_at = chunks;
        save();
    }
    /* A small journal may come round several times between two rounds of the thread. */
    uint64_t read = chunks - before;
    if (read > part / 2 + 1)
        pause_ns = MAX(pause_ns / 4, SHORTEST_PAUSE_NS);
    else if (read <= part / 8)
        pause_ns = MIN(pause_ns + pause_ns / 4, 2 * (uint64_t)LONGEST_PAUSE_NS);
    if (is_behind || pause_ns == 2 * (uint64_t)LONGEST_PAUSE_NS)
        return is_behind;
    if (!is_busy)
        nanosleep(&(struct timespec){.tv_nsec = (long)MIN(pause_ns, LONGEST_PAUSE_NS)}, NULL);
    return true;
}
