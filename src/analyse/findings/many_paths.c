#include "analyse/findings/many_paths.h"

#include "analyse/findings/phrases.h"
#include "base/hash.h"
#include "base/intmap.h"
#include <stdlib.h>

enum {
    MAX_PATHS = 4,
    MAX_NAMED = 6,
};

/* The findings about one line. */
struct line {
    uint64_t paths[MAX_PATHS];
    size_t path_count, joined;
    struct ftr_finding *last;
    struct ftr_text names;
};

static bool stays(struct line *line, struct ftr_finding *finding)
{
    uint64_t path = ftr_stacks_path_key(&finding->stacks);
    for (size_t index = 0; index < line->path_count; index++)
        if (line->paths[index] == path)
            return true;
    if (line->path_count == MAX_PATHS)
        return false;
    line->paths[line->path_count++] = path;
    line->last = finding;
    return true;
}

static void join(struct line *line, struct ftr_finding *finding)
{
    if (++line->joined <= MAX_NAMED) {
        ftr_text_put(&line->names, line->joined > 1 ? ", " : "");
        ftr_stacks_name(&line->names, &finding->stacks);
    }
    for (size_t index = 0; index < finding->rank_count; index++)
        ftr_finding_blame(
            line->last, &(struct ftr_task){.rank = finding->ranks[index], .world = finding->world});
    for (size_t index = 0; index < finding->site_count; index++)
        ftr_finding_site_text(line->last, finding->sites[index]);
    ftr_stacks_merge(&line->last->stacks, &finding->stacks);
    ftr_finding_free(finding);
}

static void conclude(void *pointer)
{
    struct line *line = pointer;
    if (line->joined) {
        ftr_finding_line(line->last, "%s of this kind came through the same line, from %s%s",
                         ftr_phrase_count(line->joined, "more finding"),
                         ftr_phrase_text(ftr_text_string(&line->names)),
                         line->joined > MAX_NAMED ? " and elsewhere" : "");
        ftr_text_string(&line->last->message);
        line->last->rank_count = ftr_ranks_sort(line->last->ranks, line->last->rank_count);
    }
    ftr_text_free(&line->names);
    free(line);
}

void ftr_findings_join_many_paths(struct ftr_findings *findings)
{
    struct ftr_intmap lines = {0};
    size_t kept = 0;
    for (size_t index = 0; index < findings->count; index++) {
        struct ftr_finding *finding = findings->list[index];
        uint64_t key = ftr_mix(ftr_stacks_line_key(&finding->stacks), (uint64_t)finding->world);
        key = ftr_hash(key + finding->severity, finding->kind, strlen(finding->kind));
        struct line *line = ftr_intmap_obtain(&lines, key, sizeof *line);
        if (!finding->stacks.count || stays(line, finding))
            findings->list[kept++] = finding;
        else
            join(line, finding);
    }
    findings->count = kept;
    ftr_intmap_clear(&lines, conclude);
}
