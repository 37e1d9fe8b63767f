/* fitrace yaml: the trace itself. */
#include "cli/commands/commands.h"
#include "cli/commands/yaml/call_names.h"
#include "cli/commands/yaml/interleave.h"
#include "cli/input.h"
#include "read/run/follow.h"

#include <stdlib.h>

enum {
    OUTPUT_BLOCK = 64 << 10
};

struct listing {
    struct ftr_filter filter;
    uint64_t last;
    struct ftr_selection *selections; /* by process index; a followed run can gain processes */
    size_t capacity;
    struct ftr_text out; /* what has been followed and not yet printed */
};

static void read_filter(struct ftr_filter *filter, const struct ftr_arguments *arguments)
{
    static const char *const formats[] = {"yaml", "json", "jsonl", NULL};
    filter->syntax = ftr_argument_choice(arguments, "format", formats, 0) ? FTR_JSON : FTR_YAML;
    filter->errors = ftr_argument(arguments, "errors");
    filter->calls = ftr_argument(arguments, "calls");
    if (filter->calls && !ftr_globs_are_valid(filter->calls))
        ftr_fail_usage(arguments->command,
                       "--calls needs names or globs such as 'MPI_*,-MPI_Wtime', not '%s'",
                       filter->calls);
    const char *ranks = ftr_argument(arguments, "rank");
    if (ranks && !ftr_is_word(ranks, "all") && !ftr_parse_ranks(ranks, &filter->ranks))
        ftr_fail_usage(arguments->command, "--rank needs ranks such as 3 or 0,4-7, not '%s'",
                       ranks);
}

static void require_a_wanted_rank(const struct ftr_run *run, const struct ftr_filter *filter)
{
    struct ftr_ranks present = {0};
    bool found = false;
    for (size_t i = 0; i < run->process_count; i++) {
        found |= ftr_filter_wants(filter, &run->processes[i]);
        if (run->processes[i].rank >= 0)
            ftr_ranks_add(&present, run->processes[i].rank, run->processes[i].rank);
    }
    if (!found && !present.count)
        ftr_fail("the processes of %s have no ranks; leave out --rank", run->name);
    if (!found) {
        struct ftr_text list = {0};
        ftr_ranks_print(&list, &present, 8);
        ftr_fail("%s has no such rank; it has %s", run->name, ftr_text_string(&list));
    }
    ftr_ranks_free(&present);
}

/* A first reading finds how many calls come before the last ones, so that none need be kept. */
static void count_calls_to_skip(const struct ftr_run_process *process, void *context)
{
    struct listing *listing = context;
    if (!ftr_filter_wants(&listing->filter, process))
        return;
    struct ftr_reader *reader = ftr_run_reader(process, 0, NULL);
    if (!reader)
        return;
    struct ftr_selection selection = {0};
    uint64_t calls = 0;
    for (const struct ftr_item *item; (item = ftr_reader_next(reader));)
        calls += !item->event && ftr_filter_chooses(&listing->filter, &selection, item);
    listing->selections[process->index].skip = calls > listing->last ? calls - listing->last : 0;
    free(selection.facts);
    ftr_reader_close(reader);
    ftr_progress_add(1);
}

static bool wants_process(void *listing, const struct ftr_run_process *process)
{
    return ftr_filter_wants(&((struct listing *)listing)->filter, process);
}

static void print_added(void *listing)
{
    ftr_print(&((struct listing *)listing)->out);
}

static void add_item(void *self, const struct ftr_run_process *process, const struct ftr_item *item)
{
    struct listing *listing = self;
    if (item->event) /* a process learns its addresses as it opens its endpoints */
        ftr_peers_add(listing->filter.peers, item->reader);
    FTR_RESERVE(listing->selections, listing->capacity, process->index + 1);
    ftr_filter_render(&listing->filter, &listing->selections[process->index], item, &listing->out);
    if (listing->out.size >= OUTPUT_BLOCK)
        ftr_print(&listing->out);
}

static void follow(const struct ftr_run *run, struct listing *listing)
{
    struct ftr_text problems = {0};
    ftr_run_follow(run, &(struct ftr_follower){listing, wants_process, add_item, print_added},
                   &problems);
    ftr_warn_of_each(problems.data, problems.size);
    ftr_text_free(&problems);
    ftr_text_free(&listing->out);
}

static int print_trace(const struct ftr_arguments *arguments)
{
    struct listing listing = {.last = ftr_argument_count(arguments, "last", UINT64_MAX)};
    read_filter(&listing.filter, arguments);
    bool follows = ftr_argument(arguments, "follow");
    struct ftr_run *run = ftr_input_run(arguments->operands[0]);
    if (!follows)
        require_a_wanted_rank(run, &listing.filter);
    if (ftr_ranks_size(&listing.filter.ranks) != 1)
        ftr_input_align_clocks(run);

    struct ftr_sources sources;
    ftr_input_sources(&sources, run);
    const char *calls = listing.filter.calls;
    if (calls)
        ftr_require_call_names(calls, &sources);
    if (calls && !follows && !ftr_was_any_called(calls, &sources))
        ftr_warn("%s has no call that fits '%s'", run->name, calls);
    listing.filter.peers = ftr_peers_new();
    for (size_t i = 0; i < sources.count; i++)
        ftr_peers_add(listing.filter.peers, sources.readers[i]);
    FTR_RESERVE(listing.selections, listing.capacity, run->process_count);
    if (listing.last != UINT64_MAX) {
        ftr_progress_begin("Finding the last calls", 0, "processes");
        ftr_run_each(run, count_calls_to_skip, &listing);
        ftr_progress_end();
    }
    if (!follows) {
        ftr_input_warn_of_gaps(&sources);
        if (!ftr_output_is_shown())
            ftr_progress_begin("Reading", 0, "items");
        ftr_print_interleaved(&sources, &listing.filter, listing.selections);
        ftr_progress_end();
    }
    ftr_sources_close(&sources);
    if (follows)
        follow(run, &listing);

    for (size_t i = 0; i < listing.capacity; i++) {
        free(listing.selections[i].facts);
        free(listing.selections[i].paths.by_site);
    }
    free(listing.selections);
    ftr_peers_free(listing.filter.peers);
    ftr_ranks_free(&listing.filter.ranks);
    ftr_run_close(run);
    return FTR_EXIT_FINE;
}

const struct ftr_command ftr_yaml_command = {
    .name = "yaml",
    .summary = "Print the trace, with all ranks merged by time",
    .operands = "[RUN]",
    .max_operands = 1,
    .details = "A call is printed when it returns, so nested calls come before their caller.\n",
    .options = FTR_OPTIONS(
        FTR_LIST_OPTION("rank", 'r', "RANKS", "Only these ranks: 3 or 0,4-7"),
        FTR_LIST_OPTION("calls", 'c', "GLOBS", "Only these calls: 'MPI_*,fi_t*,-MPI_Wtime'"),
        FTR_SWITCH("errors", 'e', "Only failed and unfinished calls, errors, crashes and hangs"),
        FTR_OPTION("last", 'n', "N", "Only each rank's last N calls, and the events among them"),
        FTR_SWITCH("follow", 'f', "Go on printing until the job ends"),
        FTR_OPTION("format", 0, "FORMAT", "yaml (the default), or json for JSON Lines")),
    .examples = "fitrace yaml --rank 2 --last 20\n"
                "fitrace yaml --errors fitrace.data/app-1234\n"
                "fitrace yaml --follow --last 5 --calls 'MPI_*'\n"
                "fitrace yaml --format json | jq 'select(.dur > 1e9)'\n",
    .run = print_trace,
};
