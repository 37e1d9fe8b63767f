/* Each task's handles, and the communicators that the tasks share. */
#include "analyse/replay/engine.h"

#include "analyse/types/layout.h"
#include "base/hash.h"
#include <limits.h>

enum {
    MAX_LAYOUT_BYTES = 64 << 20 /* for a program that makes new datatypes in every step */
};

static const char *const kind_names[] = {"comm", "win", "file"};

static int view_kind_of(const struct ftr_type *type)
{
    for (size_t kind = 0; kind < FTR_COUNT(kind_names); kind++)
        if (strcmp(type->name, kind_names[kind]) == 0)
            return (int)kind;
    return -1;
}

static uint64_t view_key(enum view_kind kind, uint64_t name)
{
    return name << 2 | kind;
}

const struct ftr_view *ftr_view_named(struct player *player, enum view_kind kind, uint64_t name)
{
    return ftr_intmap_get(&player->views, view_key(kind, name));
}

const struct ftr_view *ftr_view_of(struct ftr_task *task, const struct ftr_shape *shape,
                                   const struct ftr_item *call)
{
    _Static_assert(FTR_USE_file - FTR_USE_comm == VIEW_FILE, "the uses follow the kinds");
    for (enum view_kind kind = VIEW_COMM; kind <= VIEW_FILE; kind++) {
        const struct ftr_field *field = shape->fields[FTR_USE_comm + kind];
        if (field)
            return ftr_view_named(PLAYER(task), kind, ftr_item_word(call, field));
    }
    return NULL;
}

const struct ftr_view *ftr_view_of_handle(struct ftr_task *task, struct ftr_value name)
{
    int kind = name.tag == FTR_VALUE_WORD ? view_kind_of(name.type) : -1;
    return kind < 0 ? NULL : ftr_view_named(PLAYER(task), (enum view_kind)kind, name.word);
}

struct ftr_view ftr_view_from(const struct ftr_comm *comm, int member)
{
    if (comm->is_inter && member < comm->first_size)
        return (struct ftr_view){comm, member, comm->first_size, comm->size - comm->first_size};
    return (struct ftr_view){comm, member, 0, comm->first_size};
}

const struct ftr_datatype *ftr_datatype_of(struct ftr_task *task, uint64_t name)
{
    return ftr_intmap_get(&PLAYER(task)->datatypes, name);
}

struct ftr_task *ftr_comm_task(const struct ftr_comm *comm, int member)
{
    return member >= 0 && member < comm->size ? (struct ftr_task *)COMM(comm)->seats[member].player
                                              : NULL;
}

int ftr_members_read(struct ftr_value runs, int *ranks, int limit)
{
    int count = 0;
    for (uint64_t run[FTR_MAX_WORDS] = {0}; count < limit && ftr_value_next_words(&runs, run);) {
        uint64_t rank = run[0];
        for (uint64_t left = run[1]; left && count < limit; left--, rank += run[2])
            ranks[count++] = rank <= INT_MAX ? (int)rank : -1;
    }
    return count;
}

static void fill_group(int *ranks, int size, struct ftr_value runs)
{
    for (int member = ftr_members_read(runs, ranks, size); member < size; member++)
        ranks[member] = -1;
}

/* One task's account of a communicator. */
struct outline {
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

static struct comm *make_comm(struct player *player, const struct outline *outline)
{
    struct ftr_replay *replay = player->replay;
    struct comm *comm = ftr_alloc(1, sizeof(*comm));
    int size = outline->size + outline->remote_size;
    int *ranks = ftr_alloc((size_t)size, sizeof(*ranks));
    comm->public = (struct ftr_comm){
        .number = replay->comms_made++,
        .key = outline->key,
        .is_inter = outline->remote_size > 0,
        .world = player->public.world,
        .size = size,
        .first_size = outline->remote_first ? outline->remote_size : outline->size,
        .ranks = ranks,
    };
    fill_group(ranks + (outline->remote_first ? outline->remote_size : 0), outline->size,
               outline->members);
    fill_group(ranks + (outline->remote_first ? 0 : outline->size), outline->remote_size,
               outline->remote_members);
    if (outline->joined.size)
        fill_other_world(&comm->public, &outline->joined);
    comm->replay = replay;
    comm->seats = ftr_alloc((size_t)size, sizeof(*comm->seats));
    for (int member = 0; member < size; member++) {
        int world = comm->public.worlds ? comm->public.worlds[member] : comm->public.world;
        comm->seats[member].player = PLAYER(ftr_replay_rank(replay, world, ranks[member]));
        comm->holds += comm->seats[member].player != NULL;
    }
    ftr_intmap_put(&replay->comms, outline->key, comm);
    return comm;
}

void ftr_comm_free(void *pointer)
{
    struct comm *comm = pointer;
    for (int member = 0; member < comm->public.size; member++)
        ftr_mailbox_free(comm->seats[member].mailbox);
    ftr_intmap_clear(&comm->instances, NULL);
    free(comm->seats);
    free(comm->public.ranks);
    free(comm->public.worlds);
    free(comm->public.name);
    free(comm->public.origin);
    free(comm);
}

void ftr_comm_release(struct comm *comm)
{
    if (--comm->holds == 0)
        ftr_comm_free(ftr_intmap_take(&comm->replay->comms, comm->public.key));
}

static bool read_outline(struct player *player, enum view_kind kind, const struct ftr_item *event,
                         struct outline *outline)
{
    struct ftr_value facts = event->body;
    uint64_t identity = ftr_key_word(facts, "identity");
    int64_t size = ftr_key_int(facts, "size", 0), own_rank = ftr_key_int(facts, "own_rank", -1);
    int64_t remote_size = ftr_key_int(facts, "remote_size", 0);
    if (identity == FTR_ABSENT || own_rank < 0 || own_rank >= size || size > FTR_MAX_MEMBERS ||
        remote_size < 0 || remote_size > FTR_MAX_MEMBERS)
        return false;
    const uint64_t parts[] = {identity, kind, (uint64_t)player->public.world,
                              (uint64_t)(size + remote_size)};
    *outline = (struct outline){
        .key = ftr_hash(0, parts, sizeof(parts)),
        .size = (int)size,
        .remote_size = (int)remote_size,
        .own_rank = (int)own_rank,
        .members = ftr_value_get(facts, "members"),
        .remote_members = ftr_value_get(facts, "remote_members"),
    };
    int local = -1, remote = -1;
    ftr_members_read(outline->members, &local, 1);
    ftr_members_read(outline->remote_members, &remote, 1);
    outline->remote_first = remote_size && (unsigned)remote < (unsigned)local;
    struct two_worlds joined = ftr_two_worlds_of(player, event);
    if (kind == VIEW_COMM && joined.size == size + remote_size) {
        outline->joined = joined;
        outline->key = joined.key;
        outline->remote_first = remote_size && joined.in_second_group;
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

static char *origin_of(const struct ftr_item *event)
{
    uint64_t site = ftr_key_word(event->body, "at");
    const struct ftr_function *maker = ftr_reader_site_function(event->reader, site);
    const char *line = maker ? ftr_reader_site(event->reader, site) : NULL;
    return line ? ftr_format("%s at %s", maker->name, line) : NULL;
}

static void learn_view(struct player *player, enum view_kind kind, struct ftr_value name,
                       const struct ftr_item *event)
{
    struct ftr_value facts = event->body;
    const struct ftr_view *known = ftr_view_named(player, kind, name.word);
    if (known) {
        name_comm(&COMM(known->comm)->public, name, facts);
        return;
    }
    struct outline outline;
    if (!read_outline(player, kind, event, &outline)) {
        player->has_unknown_comm = true;
        return;
    }
    struct comm *comm = ftr_intmap_get(&player->replay->comms, outline.key);
    if (!comm)
        comm = make_comm(player, &outline);
    name_comm(&comm->public, name, facts);
    /* Libraries differ in whether a new communicator inherits hints. */
    const struct ftr_view *parent =
        ftr_view_named(player, VIEW_COMM, ftr_key_word(facts, "parent"));
    comm->public.allows_overtaking |= parent && parent->comm->allows_overtaking;
    if (!comm->public.origin)
        comm->public.origin = origin_of(event);

    int member = outline.own_rank + (outline.remote_first ? outline.remote_size : 0);
    struct seat *seat = &comm->seats[member];
    if (seat->player != player || seat->taken)
        return;
    seat->taken = true;
    seat->uncounted = event->restated || player->in_gap;
    seat->gaps = event->restated ? 0 : player->gaps;
    struct ftr_view view = ftr_view_from(&comm->public, member);
    ftr_intmap_put(&player->views, view_key(kind, name.word), ftr_copy(&view, sizeof(view)));
}

void ftr_handle_learn(struct player *player, const struct ftr_item *event)
{
    struct ftr_value facts = event->body;
    struct ftr_value name = ftr_value_get(facts, "name");
    if (name.tag != FTR_VALUE_WORD || name.type->class != FTR_CLASS_HANDLE)
        return;
    int kind = view_kind_of(name.type);
    if (kind >= 0) {
        learn_view(player, (enum view_kind)kind, name, event);
    } else if (strcmp(name.type->name, "info") == 0) {
        ftr_overtaking_see_info(player, name.word, facts);
    } else if (strcmp(name.type->name, "datatype") == 0 &&
               !ftr_intmap_get(&player->datatypes, name.word)) {
        const struct ftr_datatype *type = ftr_datatype_learn(&player->replay->datatypes, facts);
        if (type)
            ftr_intmap_put(&player->datatypes, name.word, (void *)type);
    }
}

void ftr_handle_lay_out(struct player *player, const struct ftr_shape *shape,
                        const struct ftr_item *constructor)
{
    struct ftr_replay *replay = player->replay;
    uint64_t name = FTR_WORD(shape, constructor, made);
    const struct ftr_datatype *type = ftr_intmap_get(&player->datatypes, name);
    if (!type || type->contiguous || replay->layout_bytes > MAX_LAYOUT_BYTES)
        return;
    struct ftr_layout layout = {0};
    if (ftr_layout_read(&layout, type, &player->datatypes, shape, constructor)) {
        uint32_t known = replay->datatypes.count;
        type = ftr_datatype_with_layout(&replay->datatypes, type, &layout);
        ftr_intmap_put(&player->datatypes, name, (void *)type);
        if (replay->datatypes.count > known)
            replay->layout_bytes += sizeof(*type) + layout.count * sizeof(*layout.combs);
    }
    free(layout.combs);
}

void ftr_handle_forget(struct player *player, const struct ftr_type *type, uint64_t name)
{
    int kind = view_kind_of(type);
    if (kind < 0) {
        if (strcmp(type->name, "datatype") == 0)
            ftr_intmap_take(&player->datatypes, name);
        else if (strcmp(type->name, "info") == 0)
            ftr_intmap_take(&player->overtaking_infos, name);
        return;
    }
    struct ftr_view *view = ftr_intmap_take(&player->views, view_key((enum view_kind)kind, name));
    if (!view)
        return;
    struct comm *comm = COMM(view->comm);
    comm->seats[view->member].left = true;
    free(view);
    ftr_collectives_review(comm);
    ftr_comm_release(comm);
}
