#include "analyse/replay/state/comms.h"

#include <limits.h>

static const char *const kind_names[] = {"comm", "win", "file"};

int ftr_view_kind_of(const struct ftr_type *type)
{
    for (size_t kind = 0; kind < FTR_COUNT(kind_names); kind++)
        if (strcmp(type->name, kind_names[kind]) == 0)
            return (int)kind;
    return -1;
}

const struct ftr_comm_view *ftr_view_named(struct task *task, enum view_kind kind, uint64_t name)
{
    return ftr_intmap_get(&task->views, ftr_view_key(kind, name));
}

const struct ftr_comm_view *ftr_view_of(struct ftr_task *task, const struct ftr_shape *shape,
                                        const struct ftr_item *call)
{
    _Static_assert(FTR_USE_file - FTR_USE_comm == VIEW_FILE, "the uses follow the kinds");
    for (enum view_kind kind = VIEW_COMM; kind <= VIEW_FILE; kind++) {
        const struct ftr_field *field = shape->fields[FTR_USE_comm + kind];
        if (field)
            return ftr_view_named(TASK(task), kind, ftr_item_word(call, field));
    }
    return NULL;
}

const struct ftr_comm_view *ftr_view_of_handle(struct ftr_task *task, struct ftr_value name)
{
    int kind = name.tag == FTR_VALUE_WORD ? ftr_view_kind_of(name.type) : -1;
    return kind < 0 ? NULL : ftr_view_named(TASK(task), (enum view_kind)kind, name.word);
}

const struct ftr_comm_view *ftr_view_of_event(struct task *task, struct ftr_value body)
{
    const struct ftr_comm_view *view = NULL;
    for (enum view_kind kind = VIEW_COMM; kind <= VIEW_FILE && !view; kind++)
        view = ftr_view_named(task, kind, ftr_key_word(body, kind_names[kind]));
    return view;
}

struct ftr_comm_view ftr_view_from(const struct ftr_comm *comm, int member)
{
    if (comm->is_inter && member < comm->first_size)
        return (struct ftr_comm_view){comm, member, comm->first_size,
                                      comm->size - comm->first_size};
    return (struct ftr_comm_view){comm, member, 0, comm->first_size};
}

struct ftr_task *ftr_comm_task(const struct ftr_comm *comm, int member)
{
    return member >= 0 && member < comm->size ? (struct ftr_task *)COMM(comm)->members[member].task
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

static void free_channel(void *pointer)
{
    struct channel *channel = pointer;
    ftr_index_clear(&channel->sends.index);
    ftr_index_clear(&channel->receives.index);
    free(channel);
}

static void free_mailbox(struct mailbox *mailbox)
{
    ftr_intmap_clear(&mailbox->channels, free_channel);
    ftr_index_clear(&mailbox->wildcards.index);
    ftr_index_clear(&mailbox->held);
    free(mailbox);
}

void ftr_comm_free(void *pointer)
{
    struct comm *comm = pointer;
    for (int member = 0; member < comm->public.size; member++)
        if (comm->members[member].mailbox)
            free_mailbox(comm->members[member].mailbox);
    ftr_intmap_clear(&comm->collectives, NULL);
    free(comm->members);
    free(comm->public.ranks);
    free(comm->public.worlds);
    free(comm->public.name);
    free(comm);
}

void ftr_comm_release(struct comm *comm)
{
    if (--comm->references == 0)
        ftr_comm_free(ftr_intmap_take(&comm->replay->comms, comm->public.key));
}
