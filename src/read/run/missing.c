/* Says which of a run's processes cannot be read, and why. */
#include "read/run/run.h"

#include <stdlib.h>

enum {
    SHOWN_JOURNALS = 5,
    SHOWN_RANGES = 8,
};

/* True if the journals say that FITRACE_RANKS left out all the ranks that are missing. */
static bool were_left_out(const struct ftr_run *run, const struct ftr_run_world *world)
{
    struct ftr_ranks wanted = {0};
    struct ftr_reader *reader = ftr_run_reader(&run->processes[world->first], 0, NULL);
    if (reader) {
        struct ftr_value filter = ftr_value_get(ftr_reader_process(reader)->start, "ranks_filter");
        char *text =
            ftr_copy(filter.at, filter.tag == FTR_VALUE_STRING ? filter.end - filter.at : 0);
        ftr_parse_ranks(text, &wanted);
        free(text);
        ftr_reader_close(reader);
    }
    bool left_out = wanted.count;
    uint64_t apart = ftr_ranks_size(&wanted) + ftr_ranks_size(&world->missing);
    for (size_t i = 0; left_out && i < world->missing.count; i++)
        ftr_ranks_add(&wanted, world->missing.ranges[i].first, world->missing.ranges[i].last);
    left_out = left_out && ftr_ranks_size(&wanted) == apart;
    ftr_ranks_free(&wanted);
    return left_out;
}

static void describe_missing(const struct ftr_run *run, const struct ftr_run_world *world,
                             struct ftr_text *out)
{
    bool one = ftr_ranks_size(&world->missing) == 1;
    ftr_text_put(out, one ? "rank " : "ranks ");
    ftr_ranks_print(out, &world->missing, SHOWN_RANGES);
    ftr_text_printf(out, " of %d", world->size);
    if (world->number)
        ftr_text_printf(out, " in world %d", world->number);
    ftr_text_put(out, one ? " is missing" : " are missing");
    if (were_left_out(run, world))
        ftr_text_put(out, ", as FITRACE_RANKS asked");
    else if (!run->unreadable_count)
        ftr_text_put(out, ". A rank leaves no trace if it dies before its first call, or if the "
                          "library does not reach its host: use `fitrace run mpirun ...` or "
                          "`mpirun -x LD_PRELOAD ...`. If FITRACE_DIR is not shared, copy every "
                          "host's folder into this one");
}

void ftr_run_describe_gaps(const struct ftr_run *run, const char *prefix, struct ftr_text *out)
{
    for (size_t i = 0; i < run->unreadable_count && i < SHOWN_JOURNALS; i++) {
        const struct ftr_run_unreadable *journal = &run->unreadable[i];
        ftr_text_put(out, prefix);
        ftr_text_printable(out, journal->path, strlen(journal->path));
        ftr_text_printf(out, ": %s\n", journal->problem);
    }
    if (run->unreadable_count > SHOWN_JOURNALS)
        ftr_text_printf(out, "%s%zu more journals cannot be read\n", prefix,
                        run->unreadable_count - SHOWN_JOURNALS);
    for (size_t i = 0; i < run->world_count; i++) {
        if (!run->worlds[i].missing.count)
            continue;
        ftr_text_put(out, prefix);
        describe_missing(run, &run->worlds[i], out);
        ftr_text_put(out, "\n");
    }
}
