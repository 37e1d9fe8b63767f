/* The matcher against a reference, on seeded random jobs. The reference plays an MPI with one list
 * of messages, and so also gives the statuses. Rank 0 receives from the others. */
#include "mpi_job.h"

#include <stdlib.h>

enum {
    MOST = 4300, /* over the 4,096 receives that one wildcard may hold up */
    ANY = -1,
    NONE = -1,
};

struct plan {
    int messages, senders, tags;
    int any_source, any_tag, cancelled; /* each in percent of the receives */
    int waits;                          /* the chance, in percent, of a wait after a posting */
    bool in_reverse;                    /* of the last waits; else they come in any order */
};

static struct {
    struct message {
        int source, tag;
        bool is_taken;
    } messages[MOST];
    struct receive {
        int message, found; /* by the reference and by the matcher */
    } receives[2 * MOST];
    int receive_count, pending[2 * MOST], pending_count;
    unsigned short random[3];
} model;

static int below(int limit)
{
    return (int)(nrand48(model.random) % limit);
}

/* The address of a buffer tells which message or receive it is. */
static uint64_t address_of(int number)
{
    return 0x10000 + 4 * (uint64_t)number;
}

static int number_of(const struct ftr_op *op)
{
    return (int)((op->data.address - address_of(0)) / 4);
}

static void post(int source, int tag, int message)
{
    int number = model.receive_count++;
    model.receives[number] = (struct receive){message, NONE};
    model.pending[model.pending_count++] = number;
    job_add("0: MPI_Irecv recv_buffer=%lu source=%s tag=%s request=request%d at=job.c:2",
            (unsigned long)address_of(number),
            source == ANY ? "MPI_ANY_SOURCE" : text_of("%d", source),
            tag == ANY ? "MPI_ANY_TAG" : text_of("%d", tag), number + 1);
    if (message == NONE)
        job_add("0: MPI_Cancel request=request%d at=job.c:3", number + 1);
}

/* Takes the first message of that sender that the receive accepts. */
static int take(int source, int tag)
{
    struct message *message = model.messages;
    while (message->is_taken || message->source != source || (tag != ANY && message->tag != tag))
        message++;
    message->is_taken = true;
    return (int)(message - model.messages);
}

static void wait_for(int place)
{
    int number = model.pending[place], message = model.receives[number].message;
    model.pending[place] = model.pending[--model.pending_count];
    job_add("0: MPI_Wait request=request%d status=(%s) at=job.c:4", number + 1,
            message == NONE ? "null null null 0 true"
                            : text_of("%d %d 4 0 false", model.messages[message].source,
                                      model.messages[message].tag));
}

static void write_job(const struct plan *plan)
{
    JOB(plan->senders + 1, "*: MPI_Init");
    for (int number = 0; number < plan->messages; number++) {
        struct message *message = &model.messages[number];
        *message = (struct message){1 + below(plan->senders), below(plan->tags), false};
        job_add("%d: MPI_Send send_buffer=%lu dest=0 tag=%d at=job.c:1", message->source,
                (unsigned long)address_of(number), message->tag);
    }
    for (int left = plan->messages; left; left--) {
        int wanted = below(plan->messages);
        while (model.messages[wanted].is_taken)
            wanted = (wanted + 1) % plan->messages;
        const struct message *message = &model.messages[wanted];
        int source = below(100) < plan->any_source ? ANY : message->source;
        int tag = below(100) < plan->any_tag ? ANY : message->tag;
        if (below(100) < plan->cancelled)
            post(source, tag, NONE);
        post(source, tag, take(message->source, tag));
        if (below(100) < plan->waits)
            wait_for(below(model.pending_count));
    }
    while (model.pending_count)
        wait_for(plan->in_reverse ? model.pending_count - 1 : below(model.pending_count));
    job_add("*: MPI_Finalize; exit 0");
}

/* A pair that only the end of the replay made would have been held for too long. */
static void see_match(void *running, struct ftr_op *send, struct ftr_op *receive)
{
    assert_true(*(int *)running > 0);
    assert_false(receive->unsure);
    assert_int_equal(model.receives[number_of(receive)].found, NONE);
    model.receives[number_of(receive)].found = number_of(send);
}

static void see_end(void *running, struct ftr_task *task)
{
    (void)task;
    --*(int *)running;
}

static void check(struct plan plan, unsigned short seed)
{
    memset(&model, 0, sizeof(model));
    model.random[2] = seed;
    write_job(&plan);
    job_replay(&(struct ftr_observer){
        .self = &(int){plan.senders + 1}, .matched = see_match, .exhausted = see_end});
    for (int number = 0; number < model.receive_count; number++)
        if (model.receives[number].found != model.receives[number].message)
            fail_msg("seed %d: receive %d took message %d, but was paired with %d", seed, number,
                     model.receives[number].message, model.receives[number].found);
}

static void short_queues_pair_as_the_reference_does(void **state)
{
    (void)state;
    for (unsigned short seed = 0; seed < 100; seed++)
        check((struct plan){20, 1 + seed % 3, 1 + seed % 4, seed % 5 * 20, seed % 7 * 15, 15,
                            seed % 11 * 9, seed % 2},
              seed);
}

static void long_queues_pair_as_the_reference_does(void **state)
{
    (void)state;
    static const int tags[] = {1, 5, 200, 100000}, shares[] = {0, 3, 50};
    for (unsigned short seed = 0; seed < 36; seed++)
        check((struct plan){700, 1 + seed % 5 / 3, tags[seed % 4], shares[seed % 3],
                            shares[seed / 12], 5, seed % 7 * 8, seed % 5 == 0},
              seed);
}

static void thousands_of_wildcards_may_complete_in_reverse(void **state)
{
    (void)state;
    check((struct plan){MOST, 2, 1, .any_source = 100, .in_reverse = true}, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(short_queues_pair_as_the_reference_does),
        JOB_TEST(long_queues_pair_as_the_reference_does),
        JOB_TEST(thousands_of_wildcards_may_complete_in_reverse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
