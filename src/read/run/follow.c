/* Merges the items of a run's processes through a heap that holds the next item of each. */
#include "read/run/follow.h"

#include "base/heap.h"
#include "base/table.h"
#include "read/journal/alive.h"
#include <unistd.h>

enum {
    PAUSE_US = 100000,
    ROUNDS_PER_SCAN = 5,
    SILENT_ROUNDS = 10, /* with no heartbeat, before asking whether a process has died */
};

struct identity {
    int64_t start_wall_ns, pid;
};

struct member {
    struct identity identity;
    const struct ftr_run_process *process;
    struct ftr_run_process *joined; /* the same, if the merge owns it */
    struct ftr_reader *reader;      /* NULL if its journal cannot be read */
    const struct ftr_item *item;
    int64_t time, last_seen;
    unsigned silent_rounds;
    bool finished;
    UT_hash_handle hh;
};

struct merge {
    const struct ftr_run *run;
    const struct ftr_follower *follower;
    struct member *members;
    struct ftr_heap heap; /* of the members that have an item */
    size_t joined_count;
    unsigned rounds;
    struct ftr_text *problems;
};

static bool precedes(const void *left, const void *right)
{
    const struct member *a = left, *b = right;
    return a->time != b->time ? a->time < b->time : a->process->index < b->process->index;
}

static bool advance(struct member *member)
{
    member->item = ftr_reader_next(member->reader);
    if (member->item)
        member->time = ftr_run_time(member->process, member->item->order);
    return member->item;
}

static void enter_heap(struct merge *merge, struct member *member)
{
    if (member->reader && advance(member))
        ftr_heap_push(&merge->heap, member, precedes);
}

/* NULL if the process is not wanted, or is a member already. */
static struct member *admit(struct merge *merge, const struct ftr_run_process *process)
{
    struct identity identity = {process->start_wall_ns, process->pid};
    struct member *member = NULL;
    bool is_later = process < merge->run->processes ||
                    process >= merge->run->processes + merge->run->process_count;
    if (is_later)
        HASH_FIND(hh, merge->members, &identity, sizeof identity, member);
    if (member || !merge->follower->wants(merge->follower->self, process))
        return NULL;
    member = ftr_alloc(1, sizeof *member);
    member->identity = identity;
    member->process = process;
    HASH_ADD(hh, merge->members, identity, sizeof identity, member);
    struct ftr_text problem = {0};
    member->reader = ftr_run_reader(process, FTR_READ_FOLLOW, &problem);
    member->finished = !member->reader;
    if (!member->reader) {
        ftr_text_printable(merge->problems, process->path, strlen(process->path));
        ftr_text_printf(merge->problems, ": %s\n", ftr_text_string(&problem));
    }
    ftr_text_free(&problem);
    return member;
}

static void free_member(struct member *member)
{
    ftr_reader_close(member->reader);
    if (member->joined) {
        free(member->joined->path);
        free(member->joined->host);
    }
    free(member->joined);
    free(member);
}

/* A process that joins later gets the correction that its host's clock was given. */
static int64_t offset_of(const struct ftr_run *run, const struct ftr_run_process *newcomer)
{
    for (size_t i = 0; i < run->process_count; i++)
        if (strcmp(run->processes[i].host, newcomer->host) == 0)
            return run->processes[i].offset +
                   (newcomer->start_wall_ns - run->processes[i].start_wall_ns);
    return newcomer->start_wall_ns - run->start_wall_ns;
}

/* Returns true if any process joined. */
static bool admit_newcomers(struct merge *merge)
{
    struct ftr_run *now = merge->run->is_packed ? NULL : ftr_run_open(merge->run->path, NULL);
    size_t before = merge->joined_count;
    for (size_t i = 0; now && i < now->process_count; i++) {
        struct member *member = admit(merge, &now->processes[i]);
        if (!member)
            continue;
        struct ftr_run_process *copy = ftr_copy(member->process, sizeof *copy);
        copy->path = ftr_strdup(copy->path);
        copy->host = ftr_strdup(copy->host);
        copy->index = merge->run->process_count + merge->joined_count++;
        copy->host_index = 0;
        copy->offset = offset_of(merge->run, copy);
        member->process = member->joined = copy;
    }
    ftr_run_close(now);
    return merge->joined_count > before;
}

static void refresh(struct member *member)
{
    ftr_reader_refresh(member->reader);
    const struct ftr_process *state = ftr_reader_process(member->reader);
    member->silent_rounds = state->last_seen == member->last_seen ? member->silent_rounds + 1 : 0;
    member->last_seen = state->last_seen;
    bool is_suspect = member->silent_rounds % SILENT_ROUNDS == SILENT_ROUNDS - 1;
    if (state->state != FTR_STATE_OPEN ||
        (is_suspect && ftr_reader_life_now(member->reader) >= FTR_LIFE_LOST)) {
        ftr_reader_refresh(member->reader);
        ftr_reader_finish(member->reader);
        member->finished = true;
    }
}

/* Sleeps a moment and looks for more. False once every process has ended and has no more to give.
 */
static bool wait_for_more(struct merge *merge)
{
    bool any_open = false;
    for (struct member *member = merge->members; member; member = member->hh.next)
        any_open |= !member->finished;
    if (any_open)
        usleep(PAUSE_US);
    if (!any_open || ++merge->rounds % ROUNDS_PER_SCAN == 0)
        any_open |= admit_newcomers(merge);
    for (struct member *member = merge->members; member; member = member->hh.next) {
        if (member->finished || member->item)
            continue;
        refresh(member);
        enter_heap(merge, member);
    }
    return any_open;
}

void ftr_run_follow(const struct ftr_run *run, const struct ftr_follower *follower,
                    struct ftr_text *problems)
{
    struct merge merge = {.run = run, .follower = follower, .problems = problems};
    for (size_t i = 0; i < run->process_count; i++) {
        struct member *member = admit(&merge, &run->processes[i]);
        if (member)
            enter_heap(&merge, member);
    }
    do {
        while (merge.heap.count) {
            struct member *first = merge.heap.items[0];
            follower->item(follower->self, first->process, first->item);
            if (advance(first))
                ftr_heap_replace_first(&merge.heap, first, precedes);
            else
                ftr_heap_pop(&merge.heap, precedes);
        }
        follower->caught_up(follower->self);
    } while (wait_for_more(&merge));
    FTR_TABLE_FREE(merge.members, free_member);
    free(merge.heap.items);
}
