/* Chooses the items that `fitrace yaml` prints, and renders them. */
#pragma once

#include "analyse/fabric/peers.h"
#include "read/render/path_event.h"
#include "read/render/render.h"
#include "read/run/run.h"

struct ftr_filter {
    struct ftr_ranks ranks; /* empty for all processes */
    const char *calls;      /* globs, or NULL */
    bool errors;
    enum ftr_syntax syntax;
    struct ftr_peers *peers;
};

/* The filter's state for one process. A zeroed struct skips nothing. */
struct ftr_selection {
    uint64_t skip;  /* how many chosen calls, with the events among them, are still to be skipped */
    uint8_t *facts; /* by function number */
    size_t capacity;
    struct ftr_shown_paths paths;
};

bool ftr_filter_wants(const struct ftr_filter *filter, const struct ftr_run_process *process);
bool ftr_filter_chooses(const struct ftr_filter *filter, struct ftr_selection *selection,
                        const struct ftr_item *item);

/* Adds the item to `out` if it is chosen and not to be skipped, and says whether it did. */
bool ftr_filter_render(const struct ftr_filter *filter, struct ftr_selection *selection,
                       const struct ftr_item *item, struct ftr_text *out);
