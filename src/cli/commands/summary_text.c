#include "cli/commands/summary_text.h"

#include "analyse/summary/chains.h"
#include "cli/columns.h"
#include "cli/terminal.h"

#define COUNT(count) ftr_figure_count(count).text
#define TIME(nanoseconds) ftr_figure_time(nanoseconds).text
#define BYTES(bytes) ftr_figure_bytes(bytes).text
#define SHARE(ratio) ftr_figure_share(ratio).text

enum {
    CHAIN_WIDTH = 76 /* with the figures before it, about 100 columns */
};

static const double good_efficiency = 0.8;

/* "Function", or "Function (5 of 31)" if the table is cut. The caller frees it. */
static char *title_of(const char *name, size_t rows, size_t all)
{
    return all > rows ? ftr_format("%s (%zu of %s)", name, rows, COUNT(all)) : ftr_strdup(name);
}

/* Adds the row of titles, whose first says if the table is cut. */
static void add_titles(struct ftr_columns *table, size_t rows, size_t all, const char **titles)
{
    char *first = title_of(titles[0], rows, all);
    titles[0] = first;
    ftr_columns_add(table, titles);
    free(first);
}

static void add_heading(struct ftr_text *out, const struct ftr_summary *summary)
{
    const struct ftr_run *run = summary->sources->run;
    size_t count = summary->sources->count;
    const char *noun =
        run->world_count ? (count == 1 ? "rank" : "ranks") : (count == 1 ? "process" : "processes");
    ftr_text_put(out, ftr_colour(FTR_BOLD));
    ftr_text_printable(out, run->name, strlen(run->name));
    ftr_text_printf(out, "%s: %s %s on %s host%s, %s, %s calls\n", ftr_colour(FTR_PLAIN),
                    COUNT(count), noun, COUNT(run->host_count), run->host_count == 1 ? "" : "s",
                    TIME((uint64_t)summary->duration), COUNT(summary->calls));
    if (summary->notes.size)
        ftr_text_printf(out, "%s%.*s%s\n", ftr_colour(FTR_YELLOW), (int)summary->notes.size - 1,
                        summary->notes.data, ftr_colour(FTR_PLAIN));
}

static void add_efficiency(struct ftr_text *out, const struct ftr_efficiency *efficiency)
{
    if (!efficiency->known)
        return;
    ftr_text_printf(out, "Parallel efficiency %s%s%s = load balance %s x communication %s",
                    ftr_colour(efficiency->parallel < good_efficiency ? FTR_YELLOW : FTR_GREEN),
                    SHARE(efficiency->parallel), ftr_colour(FTR_PLAIN),
                    SHARE(efficiency->load_balance), SHARE(efficiency->communication));
    ftr_text_printf(out, " (serialisation %s x transfer %s)\n", SHARE(efficiency->serialisation),
                    SHARE(efficiency->transfer));
    if (efficiency->parallel >= good_efficiency)
        return;
    const char *cause = "transfer: time in MPI that no other rank's work explains";
    if (efficiency->load_balance <= efficiency->serialisation &&
        efficiency->load_balance <= efficiency->transfer)
        cause = "load balance: some ranks have more work than others";
    else if (efficiency->serialisation <= efficiency->transfer)
        cause = "serialisation: ranks take turns, each waiting for another's work";
    ftr_text_printf(out, "Most is lost to %s.\n", cause);
}

/* "MPI_Send", or "MPI_Allreduce in VecNorm". The caller frees it. */
static char *call_of(const struct ftr_run_site *site)
{
    return ftr_format("%s%s%s", site->function->name, site->through ? " in " : "",
                      site->through ? site->through : "");
}

static void add_calls(struct ftr_text *out, const struct ftr_catalog *catalog, size_t rows)
{
    struct ftr_columns table = {.sides = "lrrr"};
    add_titles(&table, rows, HASH_COUNT(catalog->functions),
               (const char *[]){"Function", "Calls", "Time", "Bytes"});
    size_t left = rows;
    for (const struct ftr_run_function *function = catalog->functions; function && left--;
         function = function->hh.next)
        FTR_ROW(&table, function->name, COUNT(function->sums.count), TIME(function->sums.time),
                function->sums.bytes ? BYTES(function->sums.bytes) : "");
    ftr_columns_finish(&table, out);

    table = (struct ftr_columns){.sides = "llrrr"};
    size_t sites = 0;
    for (const struct ftr_run_site *site = catalog->sites; site; site = site->hh.next)
        sites += !site->is_mpis_own;
    add_titles(&table, rows, sites,
               (const char *[]){"Call site", "Function", "Calls", "Time", "Bytes"});
    left = rows;
    for (const struct ftr_run_site *site = catalog->sites; site && left; site = site->hh.next) {
        if (site->is_mpis_own)
            continue;
        left--;
        char *call = call_of(site);
        FTR_ROW(&table, site->name, call, COUNT(site->sums.count), TIME(site->sums.time),
                site->sums.bytes ? BYTES(site->sums.bytes) : "");
        free(call);
    }
    ftr_columns_finish(&table, out);
}

/* Takes as many rows as the chain needs, and breaks it before a caller. */
static void add_chain(struct ftr_columns *table, const struct ftr_chain *chain)
{
    struct ftr_text line = {0};
    bool is_first = true;
    for (const char *link = chain->links; *link;) {
        size_t size = strcspn(link, "\n");
        ftr_text_printf(&line, "%s%.*s",
                        link == chain->links ? ""
                        : line.size          ? " < "
                                             : "  < ",
                        (int)size, link);
        link += size + 1;
        if (*link && line.size + strlen(" < ") + strcspn(link, "\n") <= CHAIN_WIDTH)
            continue;
        FTR_ROW(
            table, is_first ? COUNT(chain->sums.count) : "", is_first ? TIME(chain->sums.time) : "",
            is_first && chain->sums.bytes ? BYTES(chain->sums.bytes) : "", ftr_text_string(&line));
        line.size = 0;
        is_first = false;
    }
    ftr_text_free(&line);
}

/* Where no site has a caller of the user's, the table of sites has said it all. */
static void add_paths(struct ftr_text *out, const struct ftr_catalog *catalog, size_t rows)
{
    struct ftr_chain *chains = ftr_chains_of(catalog);
    bool has_callers = false;
    for (const struct ftr_chain *chain = chains; chain; chain = chain->hh.next)
        has_callers |= chain->has_callers;
    struct ftr_columns table = {.sides = "rrrl"};
    char *title = title_of("Call path", rows, HASH_COUNT(chains));
    FTR_ROW(&table, "Calls", "Time", "Bytes", title);
    for (const struct ftr_chain *chain = chains; has_callers && chain && rows--;
         chain = chain->hh.next)
        add_chain(&table, chain);
    ftr_columns_finish(&table, out);
    free(title);
    ftr_chains_free(chains);
}

static void add_waits(struct ftr_text *out, const struct ftr_wait *waits, size_t rows)
{
    struct ftr_columns table = {.sides = "lllrrl"};
    size_t all = 0;
    for (const struct ftr_wait *wait = waits; wait; wait = wait->hh.next)
        all += wait->count != 0;
    add_titles(&table, rows, all,
               (const char *[]){"Waited at", "Function", "For late", "Times", "Time", ""});
    for (const struct ftr_wait *wait = waits; wait && wait->count && rows--; wait = wait->hh.next) {
        char *late = wait->key.late ? ftr_process_label(wait->key.late->process) : NULL;
        char *call = call_of(wait->key.site);
        FTR_ROW(&table, wait->key.site->name, call, late ? late : "unknown", COUNT(wait->count),
                TIME(wait->time), wait->key.unfinished ? "unfinished" : "");
        free(call);
        free(late);
    }
    ftr_columns_finish(&table, out);
}

static int busier_first(const void *left, const void *right)
{
    const struct ftr_rank_summary *const *one = left, *const *other = right;
    if ((*one)->useful != (*other)->useful)
        return (*one)->useful > (*other)->useful ? -1 : 1;
    return *one < *other ? -1 : 1;
}

/* All ranks in order if they fit; otherwise the busiest, and last the idlest. */
static void add_ranks(struct ftr_text *out, const struct ftr_summary *summary, size_t rows)
{
    const struct ftr_rank_summary **ranks = ftr_alloc(summary->sources->count, sizeof(void *));
    size_t count = 0;
    for (size_t i = 0; i < summary->sources->count; i++)
        if (summary->ranks[i].measured)
            ranks[count++] = &summary->ranks[i];
    if (count > rows)
        qsort(ranks, count, sizeof(void *), busier_first);
    struct ftr_columns table = {.sides = "lrrrrrr"};
    add_titles(&table, rows, count,
               (const char *[]){count > rows ? "Busiest, idlest" : "Rank", "Outside MPI", "In MPI",
                                "Waiting", "Kept others", "Sent", "Received"});
    for (size_t i = 0; i < count && i < rows; i++) {
        const struct ftr_rank_summary *rank = ranks[i && i + 1 == rows ? count - 1 : i];
        char *label = ftr_process_label(rank->process);
        FTR_ROW(&table, label, TIME(rank->useful), TIME(rank->in_mpi), TIME(rank->waiting),
                TIME(rank->kept_waiting), BYTES(rank->sent_bytes), BYTES(rank->received_bytes));
        free(label);
    }
    ftr_columns_finish(&table, out);
    free(ranks);
}

static int heavier_first(const void *left, const void *right)
{
    const struct ftr_traffic *one = *(const void *const *)left,
                             *other = *(const void *const *)right;
    if (one->bytes != other->bytes)
        return one->bytes > other->bytes ? -1 : 1;
    if (one->from != other->from)
        return one->from < other->from ? -1 : 1;
    return one->to - other->to;
}

static void add_traffic(struct ftr_text *out, const struct ftr_summary *summary, size_t rows)
{
    size_t count = 0;
    for (size_t i = 0; i < summary->sources->count; i++)
        count += HASH_COUNT(summary->ranks[i].traffic);
    const struct ftr_traffic **pairs = ftr_alloc(count, sizeof(void *));
    for (size_t i = 0, at = 0; i < summary->sources->count; i++)
        for (const struct ftr_traffic *pair = summary->ranks[i].traffic; pair; pair = pair->hh.next)
            pairs[at++] = pair;
    qsort(pairs, count, sizeof(void *), heavier_first);
    struct ftr_columns table = {.sides = "lrr"};
    add_titles(&table, rows, count, (const char *[]){"Traffic", "Messages", "Bytes"});
    for (size_t i = 0; i < count && i < rows; i++) {
        char *from = ftr_process_label(pairs[i]->from);
        char *label = ftr_format("%s -> %d", from, pairs[i]->to);
        FTR_ROW(&table, label, COUNT(pairs[i]->messages), BYTES(pairs[i]->bytes));
        free(label);
        free(from);
    }
    ftr_columns_finish(&table, out);
    free(pairs);
}

/* Four powers of two make one band, so that all sizes fit on a line. */
static void add_sizes(struct ftr_text *out, const struct ftr_sums *sizes)
{
    const char *before = "\nMessage sizes: ";
    uint64_t messages = 0;
    for (unsigned power = 0; power < FTR_SIZE_CLASSES; power++) {
        messages += sizes[power].count;
        if (!messages || power < 4 || power % 4)
            continue;
        ftr_text_printf(out, "%s%s up to %s", before, COUNT(messages), BYTES(UINT64_C(1) << power));
        before = "; ";
        messages = 0;
    }
    ftr_text_put(out, *before == ';' ? "\n" : "");
}

static char *hosts_of(const struct ftr_route *route)
{
    if (route->to_itself)
        return ftr_format("to itself, on %s", route->from);
    if (route->to && strcmp(route->from, route->to) == 0)
        return ftr_format("within %s", route->from);
    return ftr_format("%s -> %s", route->from, route->to ? route->to : "unknown");
}

static void add_transports(struct ftr_text *out, const struct ftr_route *route, size_t rows)
{
    struct ftr_columns table = {.sides = "lllrr"};
    add_titles(&table, rows, HASH_COUNT(route),
               (const char *[]){"Hosts", "Library", "Transports", "Transfers", "Bytes"});
    for (; route && rows--; route = route->hh.next) {
        char *hosts = hosts_of(route);
        char *bytes = ftr_format("%s%s", route->unsized ? "at least " : "", BYTES(route->bytes));
        FTR_ROW(&table, hosts, route->library, route->transports, COUNT(route->transfers), bytes);
        free(bytes);
        free(hosts);
    }
    ftr_columns_finish(&table, out);
}

static void add_fabric(struct ftr_text *out, const struct ftr_fabric_summary *fabric)
{
    ftr_text_printf(out, "\n%slibfabric%s", ftr_colour(FTR_BOLD), ftr_colour(FTR_PLAIN));
    for (size_t i = 0; i < fabric->provider_count; i++) {
        ftr_text_put(out, i ? ", " : " over ");
        ftr_text_printable(out, fabric->providers[i], strlen(fabric->providers[i]));
    }
    ftr_text_printf(out, ": %s transfers posted (%s), %s retries, %s empty polls\n",
                    COUNT(fabric->transfers), BYTES(fabric->bytes), COUNT(fabric->retries),
                    COUNT(fabric->empty_polls));
    ftr_text_printf(out, "  %s completions, %s failed", COUNT(fabric->completions),
                    COUNT(fabric->failed_completions));
    if (fabric->timed)
        ftr_text_printf(out, "; latency %s on average, %s at most",
                        TIME(fabric->latency / fabric->timed), TIME(fabric->longest_latency));
    if (fabric->regions)
        ftr_text_printf(out, "\n  %s regions registered (%s); at most %s at once in one process\n",
                        COUNT(fabric->regions), BYTES(fabric->registered_bytes),
                        BYTES(fabric->most_registered));
    else
        ftr_text_put(out, "; no memory registered\n");
}

void ftr_summary_text(struct ftr_text *out, const struct ftr_summary *summary, size_t rows)
{
    add_heading(out, summary);
    add_efficiency(out, &summary->efficiency);
    add_calls(out, &summary->catalog, rows);
    add_paths(out, &summary->catalog, rows);
    add_waits(out, summary->waits, rows);
    add_ranks(out, summary, rows);
    add_traffic(out, summary, rows);
    add_sizes(out, summary->sizes);
    add_transports(out, summary->transports, rows);
    if (summary->fabric.used)
        add_fabric(out, &summary->fabric);
}
