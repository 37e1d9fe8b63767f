#include "analyse/summary/chains.h"

#include "read/render/users_frame.h"

enum {
    MOST_FRAMES = 6
};

static void add_link(struct ftr_text *links, const char *name)
{
    ftr_text_printable(links, name, strlen(name));
    ftr_text_put(links, "\n");
}

static void add_frame(struct ftr_text *links, struct ftr_source_frame frame)
{
    struct ftr_text name = {0};
    if (frame.function && !frame.line)
        ftr_function_shorten(&name, frame.function);
    else
        ftr_source_frame_describe(&name, frame);
    add_link(links, ftr_text_string(&name));
    ftr_text_free(&name);
}

/* Returns how many of the user's frames the path has. */
static size_t add_links(struct ftr_text *links, const struct ftr_run_path *path)
{
    struct ftr_frames frames = ftr_run_path_frames(path), own = ftr_users_frames(&frames);
    size_t count = own.count;
    add_link(links, path->site->function->name);
    if (path->site->through)
        add_link(links, path->site->through);
    if (!count)
        add_link(links, path->site->name);
    for (size_t i = 0; i < count && i < MOST_FRAMES; i++)
        add_frame(links, own.all[i]);
    if (count > MOST_FRAMES)
        add_link(links, "...");
    ftr_frames_free(&own);
    ftr_frames_free(&frames);
    return count;
}

static int longer_first(struct ftr_chain *one, struct ftr_chain *other)
{
    return (one->sums.time < other->sums.time) - (one->sums.time > other->sums.time);
}

struct ftr_chain *ftr_chains_of(const struct ftr_catalog *catalog)
{
    struct ftr_chain *chains = NULL, *chain;
    struct ftr_text links = {0};
    for (const struct ftr_run_path *path = catalog->paths; path; path = path->hh.next) {
        if (path->site->is_mpis_own)
            continue;
        links.size = 0;
        size_t frames = add_links(&links, path);
        HASH_FIND(hh, chains, links.data, links.size, chain);
        if (!chain) {
            chain = ftr_alloc(1, sizeof *chain);
            chain->links = ftr_copy(links.data, links.size);
            chain->has_callers = frames > 1;
            HASH_ADD_KEYPTR(hh, chains, chain->links, links.size, chain);
        }
        ftr_sums_add(&chain->sums, &path->sums);
    }
    ftr_text_free(&links);
    HASH_SORT(chains, longer_first);
    return chains;
}

static void free_chain(struct ftr_chain *chain)
{
    free(chain->links);
    free(chain);
}

void ftr_chains_free(struct ftr_chain *chains)
{
    FTR_TABLE_FREE(chains, free_chain);
}
