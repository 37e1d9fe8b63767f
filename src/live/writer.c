#include "live/writer.h"

#include "base/io.h"
#include "format/limit.h"
#include "live/read_back.h"
#include "live/space.h"
#include "live/totals.h"
#include "read/journal/reader.h"
#include "read/render/yaml_file.h"
#include "record/journal/copier.h"
#include "record/journal/damage.h"
#include "record/journal/file.h"
#include "record/journal/journal.h"
#include "record/placement/place.h"
#include "record/runtime/clock.h"
#include "record/runtime/message.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    ROUND_BUDGET = 32 << 20,
    /* Items younger than this are not written yet, since a thread may be interrupted between
     * reading the clock and writing its record. */
    SETTLING_NS = 50000000,
};

static struct ftr_reader *reader;
static struct ftr_yaml_file yaml;
static struct ftr_file file = {.suffix = FTR_YAML_SUFFIX, .descriptor = -1};
static int written_rank;
static _Atomic bool halted, writing;

static void warn_of_stop(const char *why)
{
    ftr_print_message("the YAML file stops here (%s); `fitrace yaml` prints what the journal holds",
                      why);
}

static int yaml_descriptor(void)
{
    if (file.descriptor < 0) {
        int descriptor = ftr_place_open(FTR_YAML_SUFFIX, O_RDWR | O_CREAT);
        if (descriptor < 0)
            return -1;
        ftr_file_adopt(&file, descriptor);
    }
    return ftr_file_descriptor(&file);
}

/* True if the file should give back its space. */
static bool review_space(void)
{
    bool gives_back = ftr_space_review(file.descriptor < 0 ? -1 : ftr_file_descriptor(&file),
                                       file.closed ? 0 : yaml.progress.bytes);
    uint64_t limit = ftr_journal_header()->max_yaml;
    if (limit && limit < yaml.limit) {
        if (limit == FTR_YAML_GAVE_WAY && !yaml.full && !yaml.failed)
            warn_of_stop("the disk is nearly full");
        yaml.limit = limit;
    }
    return gives_back;
}

/* Writing on at the old offset would leave a hole of zeros. */
static bool is_truncated(void)
{
    return file.descriptor >= 0 && ftr_file_is_shorter(&file, yaml.progress.bytes);
}

static void stop_yaml(const char *why)
{
    if (!yaml.failed && !ftr_journal_check())
        warn_of_stop(why);
    yaml.failed = true;
    ftr_file_close(&file, 0);
}

static bool write_yaml(struct ftr_yaml_file *unused FTR_UNUSED, const void *bytes, size_t size,
                       uint64_t offset)
{
    if (bytes && !halted && is_truncated())
        stop_yaml("it was truncated");
    writing = true;
    int descriptor = halted || file.closed ? -1 : yaml_descriptor();
    bool done = descriptor >= 0 && (bytes ? ftr_write_at(descriptor, bytes, size, offset)
                                          : ftruncate(descriptor, (off_t)offset) == 0);
    int error = errno;
    writing = false;
    if (!bytes || halted || file.closed)
        return done;
    if (done)
        review_space();
    else if (error == ENOENT || error == ESTALE)
        stop_yaml("it was deleted");
    else
        warn_of_stop(strerror(error));
    return done;
}

static void publish_progress(void)
{
    struct ftr_header *header = ftr_journal_header();
    writing = true;
    if (!halted && !yaml.failed) {
        uint32_t spare = !header->progress_index;
        header->progress[spare] = yaml.progress;
        __atomic_store_n(&header->progress_index, spare, __ATOMIC_RELEASE);
    }
    writing = false;
}

/* Empties the YAML so that it is written anew. `start` comes first in the file, but some of its
 * facts are known only later. */
static void start_over(void)
{
    ftr_reader_close(reader);
    reader = ftr_live_open_reader(FTR_READ_FOLLOW);
    bool had_bytes = yaml.progress.bytes;
    ftr_yaml_file_free(&yaml);
    yaml = (struct ftr_yaml_file){
        .write = write_yaml, .limit = ftr_journal_header()->max_yaml, .may_be_killed = true};
    publish_progress();
    if (had_bytes)
        write_yaml(&yaml, NULL, 0, 0);
}

static bool catch_up(void)
{
    if (reader)
        ftr_reader_refresh(reader);
    if (!reader || (!yaml.failed && yaml.progress.bytes &&
                    (ftr_yaml_file_is_stale(&yaml, reader) ||
                     written_rank != ftr_reader_process(reader)->rank)))
        start_over();
    if (!reader)
        return false;
    written_rank = ftr_reader_process(reader)->rank;
    ftr_reader_resolve_sites(reader);
    return yaml.limit && !halted;
}

bool ftr_writer_trace_is_lost(void)
{
    const char *loss = ftr_journal_check();
    if (!loss)
        return false;
    if (reader && yaml.progress.bytes && !halted) {
        char *message = ftr_format("the trace stops here: its journal %s", loss);
        ftr_yaml_file_abandon(&yaml, reader, message);
        free(message);
    }
    ftr_file_close(&file, 0);
    return true;
}

static bool write_on(bool may_write)
{
    if (file.descriptor >= 0 && ftr_file_descriptor(&file) < 0 && errno == ENOENT)
        stop_yaml("it was deleted");
    if (review_space() && !halted)
        start_over();
    if (!catch_up() || !may_write)
        return false;
    uint64_t before = yaml.progress.bytes;
    int64_t settled = ftr_reader_time(reader, ftr_ticks()) - SETTLING_NS;
    bool more = ftr_yaml_file_append(&yaml, reader, settled, ROUND_BUDGET);
    publish_progress();
    if (yaml.progress.bytes != before)
        ftr_copier_flush_with_copy(file.descriptor); /* for readers on other hosts */
    return more;
}

bool ftr_writer_round(bool may_write)
{
    bool more = write_on(may_write);
    return ftr_totals_keep_up(more) || more;
}

static void finish_yaml(void)
{
    if (halted) {
        /* The process reached exit() after all, and another may have added to the file. */
        const struct ftr_header *header = ftr_journal_header();
        struct ftr_progress progress = header->progress[header->progress_index & 1];
        halted = false;
        ftr_reader_close(reader);
        reader = ftr_live_open_reader(FTR_READ_FOLLOW);
        yaml.progress = progress;
        yaml.failed = false;
        yaml.full = progress.bytes >= yaml.limit;
        if (reader && progress.bytes)
            ftr_reader_seek(reader, progress.order);
        if (reader && yaml.limit)
            ftr_shown_paths_load(&yaml.paths, reader, yaml_descriptor(), progress);
        if (yaml.limit)
            write_yaml(&yaml, NULL, 0, progress.bytes);
    }
    review_space();
    if (!catch_up())
        return;
    ftr_reader_finish(reader);
    ftr_yaml_file_finish(&yaml, reader, UINT64_MAX);
    yaml.progress.order = INT64_MAX;
    publish_progress();
}

void ftr_writer_finish(void)
{
    if (ftr_writer_trace_is_lost())
        return;
    finish_yaml();
    if (ftr_tracing == FTR_TRACING_OFF) { /* the process runs on */
        ftr_file_close(&file, 0);
        ftr_journal_release();
    }
}

void ftr_writer_halt(void)
{
    halted = true;
    for (int waited = 0; writing && waited < 2000; waited++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}
