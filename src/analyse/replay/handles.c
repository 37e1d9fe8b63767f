#include "analyse/replay/handles.h"

#include "analyse/replay/matching/collectives.h"
#include "analyse/replay/state/comms.h"
#include "analyse/replay/state/overtaking.h"
#include "analyse/replay/worlds.h"
#include "analyse/types/layout.h"
#include "base/hash.h"

enum {
    MAX_LAYOUT_BYTES = 64 << 20 /* for a program that makes new datatypes in every step */
};

const struct ftr_datatype *ftr_datatype_of(struct ftr_task *task, uint64_t name)
{
    return ftr_intmap_get(&TASK(task)->datatypes, name);
}

static void fill_group(int *ranks, int size, struct ftr_value runs)
{
    for (int member = ftr_members_read(runs, ranks, size); member < size; member++)
        ranks[member] = -1;
}

/* A communicator as one task's `handle` event describes it. */
struct description {
    uint64_t key;
    int size, remote_size, own_rank;
    struct ftr_value members, remote_members;
    bool remote_first; /* both sides must put the groups in the same order */
    struct two_worlds joined;
};

/* Fills in the members of the other world, which have the order that they have in `joined`. */
static void fill_other_world(struct ftr_comm *comm, const struct two_worlds *joined)
{
    comm->worlds = ftr_alloc((size_t)comm->size, sizeof(*comm->worlds));
    for (int member = 0, other = 0; member < comm->size; member++) {
        comm->worlds[member] = comm->world;
        while (other < joined->size && joined->worlds[other] == comm->world)
            other++;
        if (comm->ranks[member] < 0 && other < joined->size) {
            comm->worlds[member] = joined->worlds[other];
            comm->ranks[member] = joined->ranks[other++];
        }
    }
}

static struct comm *make_comm(struct task *task, const struct description *description)
{
    struct ftr_replay *replay = task->replay;
    struct comm *comm = ftr_alloc(1, sizeof(*comm));
    int size = description->size + description->remote_size;
    int *ranks = ftr_alloc((size_t)size, sizeof(*ranks));
    comm->public = (struct ftr_comm){
        .number = replay->comms_made++,
        .key = description->key,
        .is_inter = description->remote_size > 0,
        .world = task->public.world,
        .size = size,
        .first_size = description->remote_first ? description->remote_size : description->size,
        .ranks = ranks,
    };
    fill_group(ranks + (description->remote_first ? description->remote_size : 0),
               description->size, description->members);
    fill_group(ranks + (description->remote_first ? 0 : description->size),
               description->remote_size, description->remote_members);
    if (description->joined.size)
        fill_other_world(&comm->public, &description->joined);
    comm->replay = replay;
    comm->members = ftr_alloc((size_t)size, sizeof(*comm->members));
    for (int member = 0; member < size; member++) {
        int world = comm->public.worlds ? comm->public.worlds[member] : comm->public.world;
        comm->members[member].task = TASK(ftr_replay_rank(replay, world, ranks[member]));
        comm->references += comm->members[member].task != NULL;
    }
    ftr_intmap_put(&replay->comms, description->key, comm);
    return comm;
}

static bool read_description(struct task *task, enum view_kind kind, const struct ftr_item *event,
                             struct description *description)
{
    struct ftr_value facts = event->body;
    uint64_t identity = ftr_key_word(facts, "identity");
    int64_t size = ftr_key_int(facts, "size", 0), own_rank = ftr_key_int(facts, "own_rank", -1);
    int64_t remote_size = ftr_key_int(facts, "remote_size", 0);
    if (identity == FTR_ABSENT || own_rank < 0 || own_rank >= size || size > FTR_MAX_MEMBERS ||
        remote_size < 0 || remote_size > FTR_MAX_MEMBERS)
        return false;
    const uint64_t parts[] = {identity, kind, (uint64_t)task->public.world,
                              (uint64_t)(size + remote_size)};
    *description = (struct description){
        .key = ftr_hash(0, parts, sizeof(parts)),
        .size = (int)size,
        .remote_size = (int)remote_size,
        .own_rank = (int)own_rank,
        .members = ftr_value_get(facts, "members"),
        .remote_members = ftr_value_get(facts, "remote_members"),
    };
    int local = -1, remote = -1;
    ftr_members_read(description->members, &local, 1);
    ftr_members_read(description->remote_members, &remote, 1);
    description->remote_first = remote_size && (unsigned)remote < (unsigned)local;
    struct two_worlds joined = ftr_two_worlds_of(task, event);
    if (kind == VIEW_COMM && joined.size == size + remote_size) {
        description->joined = joined;
        description->key = joined.key;
        description->remote_first = remote_size && joined.in_second_group;
    }
    return true;
}

static void name_comm(struct ftr_comm *comm, struct ftr_value name, struct ftr_value facts)
{
    char *label = ftr_value_text(ftr_value_get(facts, "label"));
    if (label) {
        free(comm->name);
        comm->name = label;
        comm->named = true;
    } else if (!comm->name && !(comm->name = ftr_value_text(name))) {
        comm->name = ftr_format("%s%lld", name.type->name, (long long)name.word);
    }
}

static void learn_view(struct task *task, enum view_kind kind, struct ftr_value name,
                       const struct ftr_item *event)
{
    struct ftr_value facts = event->body;
    const struct ftr_comm_view *known = ftr_view_named(task, kind, name.word);
    if (known) {
        name_comm(&COMM(known->comm)->public, name, facts);
        return;
    }
    struct description description;
    if (!read_description(task, kind, event, &description)) {
        task->has_unknown_comm = true;
        return;
    }
    struct comm *comm = ftr_intmap_get(&task->replay->comms, description.key);
    if (!comm)
        comm = make_comm(task, &description);
    name_comm(&comm->public, name, facts);
    /* Libraries differ in whether a new communicator inherits hints. */
    const struct ftr_comm_view *parent =
        ftr_view_named(task, VIEW_COMM, ftr_key_word(facts, "parent"));
    comm->public.allows_overtaking |= parent && parent->comm->allows_overtaking;
    uint64_t site = ftr_key_word(facts, "at");
    if (!comm->public.maker && ftr_reader_site_function(event->reader, site)) {
        comm->public.maker = &task->public;
        comm->public.made_at = (uint32_t)site;
    }

    int member = description.own_rank + (description.remote_first ? description.remote_size : 0);
    struct member *state = &comm->members[member];
    if (state->task != task || state->has_handle)
        return;
    state->has_handle = true;
    state->uncounted = event->restated || task->in_gap;
    state->gaps = event->restated ? 0 : task->gaps;
    struct ftr_comm_view view = ftr_view_from(&comm->public, member);
    ftr_intmap_put(&task->views, ftr_view_key(kind, name.word), ftr_copy(&view, sizeof(view)));
}

void ftr_handle_learn(struct task *task, const struct ftr_item *event)
{
    struct ftr_value facts = event->body;
    struct ftr_value name = ftr_value_get(facts, "name");
    if (name.tag != FTR_VALUE_WORD || name.type->class != FTR_CLASS_HANDLE)
        return;
    int kind = ftr_view_kind_of(name.type);
    if (kind >= 0) {
        learn_view(task, (enum view_kind)kind, name, event);
    } else if (strcmp(name.type->name, "info") == 0) {
        ftr_overtaking_see_info(task, name.word, facts);
    } else if (strcmp(name.type->name, "datatype") == 0 &&
               !ftr_intmap_get(&task->datatypes, name.word)) {
        const struct ftr_datatype *type = ftr_datatype_learn(&task->replay->datatypes, facts);
        if (type)
            ftr_intmap_put(&task->datatypes, name.word, (void *)type);
    }
}

void ftr_handle_learn_layout(struct task *task, const struct ftr_shape *shape,
                             const struct ftr_item *constructor)
{
    struct ftr_replay *replay = task->replay;
    uint64_t name = FTR_WORD(shape, constructor, made);
    const struct ftr_datatype *type = ftr_intmap_get(&task->datatypes, name);
    if (!type || type->contiguous || replay->layout_bytes > MAX_LAYOUT_BYTES)
        return;
    struct ftr_layout layout = {0};
    if (ftr_layout_read(&layout, type, &task->datatypes, shape, constructor)) {
        uint32_t known = replay->datatypes.count;
        type = ftr_datatype_with_layout(&replay->datatypes, type, &layout);
        ftr_intmap_put(&task->datatypes, name, (void *)type);
        if (replay->datatypes.count > known)
            replay->layout_bytes += sizeof(*type) + layout.count * sizeof(*layout.vectors);
    }
    free(layout.vectors);
}

void ftr_handle_forget(struct task *task, const struct ftr_type *type, uint64_t name)
{
    int kind = ftr_view_kind_of(type);
    if (kind < 0) {
        if (strcmp(type->name, "datatype") == 0)
            ftr_intmap_take(&task->datatypes, name);
        else if (strcmp(type->name, "info") == 0)
            ftr_intmap_take(&task->overtaking_infos, name);
        return;
    }
    struct ftr_comm_view *view =
        ftr_intmap_take(&task->views, ftr_view_key((enum view_kind)kind, name));
    if (!view)
        return;
    struct comm *comm = COMM(view->comm);
    comm->members[view->member].has_freed = true;
    free(view);
    ftr_collectives_review(comm);
    ftr_comm_release(comm);
}
