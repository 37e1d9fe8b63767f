/* What the replay pairs and joins. In the expected texts, "1@4" is rank 1's operation that began
 * in line 4 of the job. MPI_Init is line 1. */
#include "mpi_job.h"

#include "analyse/replay/pending.h"
#include <stdlib.h>

static struct {
    const char *lines[64];
    size_t count;
} seen;

static void see(const char *line)
{
    assert_true(seen.count < FTR_COUNT(seen.lines));
    seen.lines[seen.count++] = line;
}

static int by_text(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

static const char *replayed(struct ftr_observer observer, bool sorted)
{
    seen.count = 0;
    job_replay(&observer);
    if (sorted)
        qsort(seen.lines, seen.count, sizeof *seen.lines, by_text);
    const char *text = "";
    for (size_t index = 0; index < seen.count; index++)
        text = text_of("%s%s%s", text, index ? ", " : "", seen.lines[index]);
    return text;
}

static const char *name_of(const struct ftr_op *op)
{
    if (!op)
        return "none";
    const char *site =
        op->start.function ? ftr_reader_site(op->task->reader, op->start.site) : ":?";
    return text_of("%d@%s%s%s", op->task->rank, strrchr(site, ':') + 1, op->lost ? " lost" : "",
                   op->cancelled ? " cancelled" : "");
}

static void see_message(void *self, struct ftr_op *send, struct ftr_op *receive)
{
    (void)self;
    see(text_of("%s > %s%s", name_of(send), name_of(receive),
                send && receive && send->unsure ? " unsure" : ""));
}

/* A member that is known not to have joined is "absent", and one that may have is "unknown". */
static void see_collective(void *self, struct ftr_collective *collective)
{
    (void)self;
    const char *text = text_of("%s #%d:", collective->comm->name, (int)collective->number);
    for (int member = 0; member < collective->comm->size; member++)
        text = text_of("%s %s", text,
                       collective->ops[member]                    ? name_of(collective->ops[member])
                       : ftr_collective_lacks(collective, member) ? "absent"
                                                                  : "unknown");
    see(text);
}

#define EXPECT_MESSAGES(text)                                                                      \
    assert_string_equal(replayed((struct ftr_observer){.message_settled = see_message}, true), text)
#define EXPECT_COLLECTIVES(text)                                                                   \
    assert_string_equal(                                                                           \
        replayed((struct ftr_observer){.collective_settled = see_collective}, true), text)

static void messages_with_one_tag_do_not_overtake(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Send dest=1", "0: MPI_Send dest=1", "1: MPI_Recv source=0",
                 "1: MPI_Recv source=0");
    EXPECT_MESSAGES("0@2 > 1@4, 0@3 > 1@5");
}

static void tags_and_sources_choose_the_message(void **state)
{
    (void)state;
    FINISHED_JOB(3, "0-1: MPI_Send dest=2 tag=1", "0: MPI_Send dest=2 tag=2",
                 "2: MPI_Recv source=0 tag=2", "2: MPI_Recv source=1 tag=1",
                 "2: MPI_Recv source=0 tag=1");
    EXPECT_MESSAGES("0@2 > 2@6, 0@3 > 2@4, 1@2 > 2@5");
}

static void receives_match_in_the_order_of_posting_not_of_waiting(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Irecv source=1 request=request1",
                 "0: MPI_Irecv source=1 request=request2", "1: MPI_Send dest=0",
                 "1: MPI_Send dest=0", "0: MPI_Wait request=request2",
                 "0: MPI_Wait request=request1");
    EXPECT_MESSAGES("1@4 > 0@2, 1@5 > 0@3");
}

static void an_exchange_is_two_messages_and_a_null_peer_is_none(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Sendrecv dest=1 source=MPI_PROC_NULL",
                 "1: MPI_Sendrecv dest=1 source=0", "1: MPI_Recv source=1");
    EXPECT_MESSAGES("0@2 > 1@3, 1@3 > 1@4");
}

static void a_refused_call_sends_nothing_but_a_truncated_receive_takes_its_message(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Send dest=1 ret=MPI_ERR_COUNT", "0: MPI_Send dest=1 count=2",
                 "1: MPI_Recv source=0 ret=MPI_ERR_TRUNCATE");
    EXPECT_MESSAGES("0@3 > 1@4");
}

static void ends_with_no_counterpart_are_settled_alone(void **state)
{
    (void)state;
    HUNG_JOB(2, "0: MPI_Send dest=1 tag=7", "1: MPI_Recv source=0 tag=8 unfinished");
    EXPECT_MESSAGES("0@2 > none, none > 1@3");
}

static void a_wildcard_takes_what_its_status_names(void **state)
{
    (void)state;
    FINISHED_JOB(3, "1: MPI_Send dest=0 tag=5", "2: MPI_Send dest=0 tag=6",
                 "0: MPI_Recv source=MPI_ANY_SOURCE tag=MPI_ANY_TAG status=(2 6 4 0 false)",
                 "0: MPI_Recv source=1 tag=MPI_ANY_TAG status=(1 5 4 0 false)");
    EXPECT_MESSAGES("1@2 > 0@5, 2@3 > 0@4");
}

static void a_pending_wildcard_holds_up_a_later_receive(void **state)
{
    (void)state;
    const char *const expected[] = {"1@3 > 0@2, 1@4 > 0@5, 2@4 > none",
                                    "1@3 > 0@5, 1@4 > none, 2@4 > 0@2"};
    for (int source = 1; source <= 2; source++) {
        FINISHED_JOB(3, "0: MPI_Irecv source=MPI_ANY_SOURCE request=request1", "1: MPI_Send dest=0",
                     "1-2: MPI_Send dest=0", "0: MPI_Recv source=1",
                     ftr_phrase("0: MPI_Wait request=request1 status=(%d 0 4 0 false)", source));
        EXPECT_MESSAGES(expected[source - 1]);
    }
}

static void a_wildcard_that_never_completes_is_a_guess_among_several_senders(void **state)
{
    (void)state;
    HUNG_JOB(3, "2: MPI_Send dest=0", "0: MPI_Irecv source=MPI_ANY_SOURCE request=request1");
    EXPECT_MESSAGES("2@2 > 0@3");
    HUNG_JOB(3, "2: MPI_Send dest=0", "1: MPI_Send dest=0",
             "0: MPI_Irecv source=MPI_ANY_SOURCE request=request1");
    EXPECT_MESSAGES("1@3 > none, 2@2 > 0@4 unsure");
}

static void a_matched_probe_takes_its_message_before_a_later_receive(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Send dest=1", "0: MPI_Send dest=1", "1: MPI_Probe source=0",
                 "1: MPI_Mprobe source=0 message=message1", "1: MPI_Recv source=0",
                 "1: MPI_Mrecv message=message1");
    EXPECT_MESSAGES("0@2 > 1@5, 0@3 > 1@6");
}

static void each_start_of_a_persistent_request_is_a_message(void **state)
{
    (void)state;
    const char *step = "0: MPI_Start request=request1; MPI_Wait request=request1";
    FINISHED_JOB(2, "0: MPI_Send_init dest=1 request=request1", step, step, "1: MPI_Recv source=0",
                 "1: MPI_Recv source=0", "0: MPI_Request_free freed=request1");
    EXPECT_MESSAGES("0@3 > 1@5, 0@4 > 1@6");
}

static void only_a_status_says_that_a_cancel_worked(void **state)
{
    (void)state;
    const char *post = "0: MPI_Irecv source=1 request=request1; MPI_Cancel request=request1";
    FINISHED_JOB(2, post, "0: MPI_Wait request=request1 status=(null null null 0 true)",
                 "1: MPI_Send dest=0", "0: MPI_Recv source=1");
    EXPECT_MESSAGES("1@4 > 0@5, none > 0@2 cancelled");
    FINISHED_JOB(2, post, "1: MPI_Send dest=0", "0: MPI_Wait request=request1");
    EXPECT_MESSAGES("1@3 > 0@2");
}

static void a_send_whose_request_is_freed_still_arrives(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Isend dest=1 request=request1; MPI_Request_free freed=request1",
                 "1: MPI_Recv source=0");
    EXPECT_MESSAGES("0@2 > 1@3");
}

static void see_completion(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    (void)self;
    see(text_of("%s by %s", name_of(op), call->function->name));
}

static void a_wait_completes_only_the_requests_that_it_chose(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Isend dest=1 request=request1", "0: MPI_Isend dest=1 request=request2",
                 "0: MPI_Isend dest=1 request=request3", "0: MPI_Isend dest=1 request=request4",
                 "0: MPI_Test request=request1 repeat=9 dur=0.01",
                 "0: MPI_Waitany requests=[request1 request2] index=1",
                 "0: MPI_Waitsome requests=[request1 request3 request4] indices=[2]",
                 "0: MPI_Waitall requests=[MPI_REQUEST_NULL request1]");
    assert_string_equal(replayed((struct ftr_observer){.completed = see_completion}, false),
                        "0@3 by MPI_Waitany, 0@5 by MPI_Waitsome, 0@2 by MPI_Waitall");
}

static void collectives_join_by_their_number(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Ibarrier request=request1", "0: MPI_Bcast",
                 "1: MPI_Ibarrier request=request1", "1: MPI_Allreduce",
                 "*: MPI_Wait request=request1");
    EXPECT_COLLECTIVES("MPI_COMM_WORLD #1: 0@2 1@4, MPI_COMM_WORLD #2: 0@3 1@5");
}

static void a_member_is_absent_only_if_its_trace_is_whole(void **state)
{
    (void)state;
    HUNG_JOB(3, "2: dropped reason=paused", "0: MPI_Barrier unfinished");
    EXPECT_COLLECTIVES("MPI_COMM_WORLD #1: 0@3 absent unknown");
}

static void collectives_in_crossed_order_do_not_stop_the_replay(void **state)
{
    (void)state;
    FINISHED_JOB(2, "*: handle name=comm1", "0: MPI_Bcast", "0: MPI_Bcast comm=comm1",
                 "1: MPI_Bcast comm=comm1", "1: MPI_Bcast");
    EXPECT_COLLECTIVES("MPI_COMM_WORLD #1: 0@3 1@6, comm1 #1: 0@4 1@5");
}

static void messages_stay_in_their_communicator(void **state)
{
    (void)state;
    FINISHED_JOB(2, DUPLICATE_WORLD, "0: MPI_Send dest=1", "0: MPI_Send dest=1 comm=comm1",
                 "1: MPI_Recv source=0 comm=comm1", "1: MPI_Recv source=0");
    EXPECT_MESSAGES("0@3 > 1@6, 0@4 > 1@5");
}

static void a_communicator_is_known_by_its_identity_and_has_its_own_ranks(void **state)
{
    (void)state;
    FINISHED_JOB(3, "2: handle name=comm1 identity=9 members=[2 0]",
                 "0: handle name=comm5 identity=9 members=[2 0]", "2: MPI_Send dest=1 comm=comm1",
                 "0: MPI_Recv source=0 comm=comm5");
    EXPECT_MESSAGES("2@4 > 0@5");
}

static void ranks_on_an_intercommunicator_are_of_the_remote_group(void **state)
{
    (void)state;
    FINISHED_JOB(3, "0: handle name=comm1 members=[0] remote_members=[1 2]",
                 "1-2: handle name=comm1 members=[1 2] remote_members=[0]",
                 "0: MPI_Send dest=1 comm=comm1", "2: MPI_Recv source=0 comm=comm1");
    EXPECT_MESSAGES("0@4 > 2@5");
}

static void a_message_outlives_its_freed_communicator(void **state)
{
    (void)state;
    FINISHED_JOB(2, DUPLICATE_WORLD, "0: MPI_Irecv source=1 comm=comm1 request=request1",
                 "1: MPI_Send dest=0 comm=comm1", "*: MPI_Comm_free freed=comm1",
                 "0: MPI_Wait request=request1");
    EXPECT_MESSAGES("1@4 > 0@3");
}

static void threads_make_a_pair_unsure(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Send dest=1", "0: MPI_Send dest=1 thread=1", "1: MPI_Recv source=0",
                 "1: MPI_Recv source=0");
    EXPECT_MESSAGES("0@2 > 1@4 unsure, 0@3 > 1@5 unsure");
}

static void a_receive_from_a_gap_is_lost_and_not_unmatched(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: dropped reason=paused", "1: MPI_Recv source=0");
    EXPECT_MESSAGES("none > 1@3 lost");
}

static void a_filter_that_hides_sends_makes_their_receives_lost(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: start calls_filter='-MPI_Send'; MPI_Send dest=MPI_PROC_NULL",
                 "1: MPI_Recv source=0");
    EXPECT_MESSAGES("none > 1@3 lost");
}

/* A gap, and the checkpoint after it. It counts messages to and from the other rank, all of which
 * have this tag. */
static const char *gap(int rank, int sent, int received, int tag)
{
    uint64_t hash = ftr_mix((uint64_t)tag, 0);
    uint64_t sent_tags = hash * (uint64_t)sent, received_tags = hash * (uint64_t)received;
    return ftr_phrase(
        "%d: dropped reason=paused; checkpoint; traffic comm=MPI_COMM_WORLD sequence=2 "
        "peers=[(peer=%d sent=%d sent_tags=%lld received=%d received_tags=%lld)]",
        rank, !rank, sent, (long long)sent_tags, received, (long long)received_tags);
}

static void a_checkpoint_counts_the_sends_that_were_dropped(void **state)
{
    (void)state;
    FINISHED_JOB(2, gap(0, 2, 0, 7), "0: MPI_Send dest=1 tag=7", "1: MPI_Recv source=0 tag=7",
                 "1: MPI_Recv source=0 tag=7", "1: MPI_Recv source=0 tag=7");
    EXPECT_MESSAGES("0@3 > 1@6 unsure, 0@? > 1@5 unsure, none > 1@4 lost");
}

static void a_checkpoint_counts_the_receives_that_were_dropped(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Send dest=1 tag=7", gap(1, 0, 1, 7), "0: MPI_Send dest=1 tag=7",
                 "1: MPI_Recv source=0 tag=7");
    EXPECT_MESSAGES("0@2 lost > none, 0@4 > 1@5 unsure");
}

static void a_checkpoint_restates_a_pending_request(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Irecv source=MPI_PROC_NULL request=request1 at=a.c:9", gap(0, 0, 0, 0),
                 ("0: request name=request2 made_at=a.c:9 at=a.c:9 active=true comm=MPI_COMM_WORLD "
                  "source=1 recv_tag=7"),
                 "1: MPI_Send dest=0 tag=7", "0: MPI_Wait request=request2 status=(1 7 4 0 false)");
    EXPECT_MESSAGES("1@5 > 0@9 unsure");
}

static void collectives_go_on_from_the_number_in_a_checkpoint(void **state)
{
    (void)state;
    FINISHED_JOB(2, "1: MPI_Barrier; MPI_Barrier", gap(0, 0, 0, 0), "*: MPI_Barrier sequence=3");
    EXPECT_COLLECTIVES("MPI_COMM_WORLD #1: unknown 1@2, MPI_COMM_WORLD #2: unknown 1@2, "
                       "MPI_COMM_WORLD #3: 0@4 1@4");
}

static void see_circle(void *self, struct ftr_op *const *circle, size_t count)
{
    (void)self;
    while (count--)
        see(name_of(circle[count]));
}

static void sends_that_face_each_other_needed_buffering(void **state)
{
    (void)state;
    const struct ftr_observer observer = {.needed_buffering = see_circle};
    FINISHED_JOB(2, "0: MPI_Send dest=1; MPI_Recv source=1",
                 "1: MPI_Send dest=0; MPI_Recv source=0");
    assert_string_equal(replayed(observer, true), "0@2, 1@3");
    FINISHED_JOB(2, "0: MPI_Send dest=1; MPI_Recv source=1",
                 "1: MPI_Recv source=0; MPI_Send dest=0");
    assert_string_equal(replayed(observer, true), "");
}

static void see_entry(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    (void)self;
    see(text_of("%d enters %s", task->rank, call->function->name));
}

static void see_match(void *self, struct ftr_op *send, struct ftr_op *receive)
{
    (void)self;
    see(text_of("%s matches %s", name_of(send), name_of(receive)));
}

static void a_receive_completes_only_after_its_send_was_replayed(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Recv source=1", "1: MPI_Send dest=0");
    const struct ftr_observer observer = {.entered = see_entry,
                                          .entered_roles = FTR_ROLE(send) | FTR_ROLE(receive),
                                          .matched = see_match,
                                          .completed = see_completion};
    assert_string_equal(replayed(observer, false),
                        "0 enters MPI_Recv, 1 enters MPI_Send, 1@3 by MPI_Send, 1@3 matches 0@2, "
                        "0@2 by MPI_Recv");
}

static void calls_of_other_layers_are_kept_apart_from_mpi(void **state)
{
    (void)state;
    JOB(1, "0: MPI_Init; fi_cq_read cq=cq1");
    struct ftr_observer observer = {.layer_call = see_entry};
    assert_string_equal(replayed(observer, false), "0 enters fi_cq_read");
    observer.layer = "fabric";
    assert_string_equal(replayed(observer, false), "0 enters fi_cq_read");
    observer.layer = "fab";
    assert_string_equal(replayed(observer, false), "");
    assert_string_equal(replayed((struct ftr_observer){.entered = see_entry}, false),
                        "0 enters MPI_Init");

    const struct ftr_function third = {.name = "store_send", .roles = "store send"};
    assert_true(ftr_is_of_layer(&third, "store") && !ftr_is_of_layer(&third, "send"));
    assert_int_equal(ftr_mpi_roles_of(&third), 0);
}

/* `self` is a reservation. Each observer marks its storage with that. */
static void mark_storage(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    (void)call;
    char *mark = ftr_op_storage(op, *(size_t *)self);
    assert_int_equal(*mark, 0);
    *mark = (char)(*(size_t *)self % 100 + 1);
}

static void check_storage(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    (void)call;
    assert_int_equal(*(char *)ftr_op_storage(op, *(size_t *)self), *(size_t *)self % 100 + 1);
    seen.count++;
}

static void each_observer_has_zeroed_storage_of_its_own_in_an_operation(void **state)
{
    (void)state;
    const char *exchange = "0: MPI_Sendrecv dest=0 source=0";
    FINISHED_JOB(1, exchange, exchange);
    struct ftr_replay *replay = ftr_replay_new(job_readers(), 1);
    size_t reservations[2];
    for (size_t index = 0; index < FTR_COUNT(reservations); index++) {
        reservations[index] = ftr_replay_reserve_op_storage(replay, 1);
        ftr_replay_observe(replay, &(struct ftr_observer){.self = &reservations[index],
                                                          .started = mark_storage,
                                                          .completed = check_storage});
    }
    seen.count = 0;
    ftr_replay_run(replay);
    ftr_replay_free(replay);
    assert_int_equal(seen.count, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(messages_with_one_tag_do_not_overtake),
        JOB_TEST(tags_and_sources_choose_the_message),
        JOB_TEST(receives_match_in_the_order_of_posting_not_of_waiting),
        JOB_TEST(an_exchange_is_two_messages_and_a_null_peer_is_none),
        JOB_TEST(a_refused_call_sends_nothing_but_a_truncated_receive_takes_its_message),
        JOB_TEST(ends_with_no_counterpart_are_settled_alone),
        JOB_TEST(a_wildcard_takes_what_its_status_names),
        JOB_TEST(a_pending_wildcard_holds_up_a_later_receive),
        JOB_TEST(a_wildcard_that_never_completes_is_a_guess_among_several_senders),
        JOB_TEST(a_matched_probe_takes_its_message_before_a_later_receive),
        JOB_TEST(each_start_of_a_persistent_request_is_a_message),
        JOB_TEST(only_a_status_says_that_a_cancel_worked),
        JOB_TEST(a_send_whose_request_is_freed_still_arrives),
        JOB_TEST(a_wait_completes_only_the_requests_that_it_chose),
        JOB_TEST(collectives_join_by_their_number),
        JOB_TEST(a_member_is_absent_only_if_its_trace_is_whole),
        JOB_TEST(collectives_in_crossed_order_do_not_stop_the_replay),
        JOB_TEST(messages_stay_in_their_communicator),
        JOB_TEST(a_communicator_is_known_by_its_identity_and_has_its_own_ranks),
        JOB_TEST(ranks_on_an_intercommunicator_are_of_the_remote_group),
        JOB_TEST(a_message_outlives_its_freed_communicator),
        JOB_TEST(threads_make_a_pair_unsure),
        JOB_TEST(a_receive_from_a_gap_is_lost_and_not_unmatched),
        JOB_TEST(a_filter_that_hides_sends_makes_their_receives_lost),
        JOB_TEST(a_checkpoint_counts_the_sends_that_were_dropped),
        JOB_TEST(a_checkpoint_counts_the_receives_that_were_dropped),
        JOB_TEST(a_checkpoint_restates_a_pending_request),
        JOB_TEST(collectives_go_on_from_the_number_in_a_checkpoint),
        JOB_TEST(sends_that_face_each_other_needed_buffering),
        JOB_TEST(a_receive_completes_only_after_its_send_was_replayed),
        JOB_TEST(calls_of_other_layers_are_kept_apart_from_mpi),
        JOB_TEST(each_observer_has_zeroed_storage_of_its_own_in_an_operation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
