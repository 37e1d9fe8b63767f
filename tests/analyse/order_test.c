/* Happens-before. A put marks where something ends, and a get asks whether that came before it. */
#include "analyse/order/order.h"
#include "analyse/replay/pending.h"
#include "mpi_job.h"

/* Neither call is in an epoch, so the order takes no notice of them. */
#define MARK "MPI_Put win=win9"
#define ASK "MPI_Get win=win9"

struct question {
    struct ftr_order *order;
    struct ftr_mark mark;
    struct ftr_moment moment;
};

static void see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct question *question = self;
    if (ftr_shape_of(task, call->function)->roles & FTR_ROLE(get))
        question->moment = ftr_order_now(question->order, task, call->t);
    else
        question->mark = ftr_order_mark(question->order, task, call->t);
}

static bool is_ordered(int ranks)
{
    struct ftr_replay *replay = ftr_replay_new(job_readers(), (size_t)ranks);
    struct question question = {.order = ftr_order_new(replay)};
    ftr_replay_observe(replay, &(struct ftr_observer){.self = &question,
                                                      .entered = see_call,
                                                      .entered_roles = FTR_ROLE(rma)});
    ftr_replay_run(replay);
    assert_non_null(question.moment.task);
    assert_true(question.mark.time > 0);
    bool knows = ftr_clock_knows(question.moment.clock, question.mark);
    ftr_clock_release(&question.moment.clock);
    ftr_order_free(question.order);
    ftr_replay_free(replay);
    return knows;
}

/* Whether the lines put rank 0's mark before rank 2's question. */
#define ORDERS(...) (FINISHED_JOB(3, "0: " MARK, __VA_ARGS__, "2: " ASK), is_ordered(3))

static void messages_carry_order_from_their_start_to_their_completion(void **state)
{
    (void)state;
    assert_true(ORDERS("0: MPI_Send dest=1", "1: MPI_Recv source=0; MPI_Send dest=2",
                       "2: MPI_Recv source=1"));
    assert_false(ORDERS("0: MPI_Send dest=1", "1: MPI_Send dest=2; MPI_Recv source=0",
                        "2: MPI_Recv source=1"));
    assert_false(ORDERS("0: MPI_Send dest=2", "2: MPI_Irecv source=0 request=request1"));
    assert_true(ORDERS("0: MPI_Send dest=2",
                       "2: MPI_Irecv source=0 request=request1; MPI_Wait request=request1"));
}

static void only_a_synchronous_send_learns_from_its_receiver(void **state)
{
    (void)state;
    assert_false(ORDERS("0: MPI_Recv source=2", "2: MPI_Send dest=0"));
    assert_true(ORDERS("0: MPI_Recv source=2", "2: MPI_Ssend dest=0"));
}

static void a_probe_learns_of_the_send(void **state)
{
    (void)state;
    assert_true(ORDERS("0: MPI_Send dest=2", "2: MPI_Probe source=0"));
}

static void collectives_order_as_their_data_flows(void **state)
{
    (void)state;
    assert_true(ORDERS("*: MPI_Barrier"));
    assert_true(ORDERS("*: MPI_Allreduce"));
    assert_true(ORDERS("*: MPI_Bcast root=0"));
    assert_false(ORDERS("*: MPI_Bcast root=1"));
    assert_false(ORDERS("*: MPI_Bcast root=2"));
    assert_true(ORDERS("*: MPI_Reduce root=2"));
    assert_false(ORDERS("*: MPI_Reduce root=1"));
    assert_false(ORDERS("*: MPI_Ibarrier request=request1"));
    assert_true(ORDERS("*: MPI_Ibarrier request=request1; MPI_Wait request=request1"));
    assert_true(ORDERS("*: MPI_Scan"));
    FINISHED_JOB(3, "2: " MARK, "*: MPI_Scan", "0: " ASK);
    assert_false(is_ordered(3));
}

/* Each rank marks, and joins what its neighbour knows: the clocks that would be dense. */
static void clocks_stay_small_among_thousands_of_ranks_and_forget_nothing(void **state)
{
    (void)state;
    enum {
        RANKS = 4096,
        STEPS = 40
    };
    static struct ftr_clock clocks[RANKS];
    for (int64_t step = 0; step < STEPS; step++) {
        for (size_t rank = 0; rank < RANKS; rank++) {
            struct ftr_mark mark = {rank, 1 + step * RANKS + (int64_t)rank};
            ftr_clock_add(&clocks[rank], mark);
            ftr_clock_join(&clocks[(rank + 1) % RANKS], clocks[rank]);
            assert_in_range(clocks[rank].marks->count, 1, FTR_CLOCK_MARKS);
            assert_true(ftr_clock_knows(clocks[(rank + 1) % RANKS], mark));
            assert_false(ftr_clock_knows(clocks[rank], (struct ftr_mark){rank, mark.time + 1}));
        }
    }
    for (size_t rank = 0; rank < RANKS; rank++)
        assert_true(ftr_clock_knows(
            clocks[0], (struct ftr_mark){rank, 1 + (STEPS - 1) * RANKS + (int64_t)rank}));
    for (size_t rank = 0; rank < RANKS; rank++)
        ftr_clock_release(&clocks[rank]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(messages_carry_order_from_their_start_to_their_completion),
        JOB_TEST(only_a_synchronous_send_learns_from_its_receiver),
        JOB_TEST(a_probe_learns_of_the_send),
        JOB_TEST(collectives_order_as_their_data_flows),
        JOB_TEST(clocks_stay_small_among_thousands_of_ranks_and_forget_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
