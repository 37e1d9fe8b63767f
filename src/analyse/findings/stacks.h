/* The `stacks` of a finding: the call paths that it is about, each with the ranks that took it. */
#pragma once

#include "analyse/findings/phrases.h"
#include "read/render/emit.h"

struct ftr_stack {
    struct ftr_place place; /* its frames point into `copies`, and it has no `at` */
    struct frame_copy *copies;
    int world;
    struct ftr_rank_list ranks; /* sorted */
};

/* A zeroed struct is an empty list. It holds copies, so it outlasts the readers. */
struct ftr_stacks {
    struct ftr_stack **list;
    size_t count, capacity;
};

/* `callers` says how many callers of the user's frame the message gives where it names the place.
 */
void ftr_stacks_add(struct ftr_stacks *stacks, const struct ftr_task *task,
                    const struct ftr_place *place, size_t callers);
bool ftr_stacks_hold(const struct ftr_stacks *stacks, const struct ftr_task *task,
                     const struct ftr_place *place);

/* Moves the stacks of `from` into `stacks`. */
void ftr_stacks_merge(struct ftr_stacks *stacks, struct ftr_stacks *from);

/* Keys of the first stack's line, and of all the paths. Both are 0 for an empty list. */
uint64_t ftr_stacks_line_key(const struct ftr_stacks *stacks);
uint64_t ftr_stacks_path_key(const struct ftr_stacks *stacks);

/* Adds the outermost line by which a message names the first stack. It is the program's text. */
void ftr_stacks_name(struct ftr_text *out, const struct ftr_stacks *stacks);

/* Adds lines that give the further callers of the places that the message names. */
void ftr_stacks_tell(struct ftr_text *message, const struct ftr_stacks *stacks);

void ftr_stacks_emit(const struct ftr_stacks *stacks, struct ftr_emitter *emitter);
void ftr_stacks_free(struct ftr_stacks *stacks);
