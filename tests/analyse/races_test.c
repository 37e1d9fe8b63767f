/* rma-race and wildcard-race. */
#include "mpi_job.h"
#include <malloc.h>
#include <sys/resource.h>

/* Ranks 0 and 2 access the window of rank 1. A key that is given twice has its last value. */
#define ON_1 " win=win1 target=1"
#define ONE_INT ON_1 " target_disp=0 target_count=1 target_type=MPI_INT"
#define PUT(keys) "MPI_Put " ONE_INT " epoch=lock at=a.c:1 " keys
#define GET(keys) "MPI_Get " ONE_INT " epoch=lock at=a.c:2 " keys
#define ADD(keys) "MPI_Accumulate " ONE_INT " epoch=lock at=a.c:3 " keys
#define FETCH(keys) "MPI_Get_accumulate " ONE_INT " epoch=lock at=a.c:4 " keys
#define FLUSH "; MPI_Win_flush epoch=lock" ON_1 ";"
#define FLUSH_LOCAL "; MPI_Win_flush_local epoch=lock" ON_1 ";"
#define LOCKED(type, calls)                                                                        \
    "MPI_Win_lock epoch=none lock_type=MPI_LOCK_" type ON_1 ";" calls                              \
    "; MPI_Win_unlock epoch=lock" ON_1
#define SHARED(calls) LOCKED("SHARED", calls)
#define FENCE "*: MPI_Win_fence win=win1 epoch=fence assert=0"
#define OWN(what) "1: access win=win1 offset=1 bytes=1 backtrace=[a.c:9] access='" what "'"

#define WINDOW_JOB(...)                                                                            \
    FINISHED_JOB(3, CREATE_WINDOW, "*: MPI_Barrier", __VA_ARGS__, "*: MPI_Win_free freed=win1")
#define SOUND(...) (WINDOW_JOB(__VA_ARGS__), EXPECT_FINDINGS(0))

static void accesses_between_two_fences_race(void **state)
{
    (void)state;
    WINDOW_JOB(FENCE, "0:" PUT("epoch=fence target_disp=2"), "2:" GET("epoch=fence target_disp=2"),
               FENCE);
    EXPECT(0, "error rma-race 0 2", "byte 8 of win1 on rank 1", "MPI_Put at a.c:1",
           "MPI_Get at a.c:2", "no fence");
    SOUND(FENCE, "0:" PUT("epoch=fence"), FENCE, "2:" GET("epoch=fence"), FENCE);
    SOUND(FENCE, "0:" PUT("epoch=fence"), "2:" GET("epoch=fence target_disp=1"), FENCE);
    SOUND(FENCE, "0,2:" GET("epoch=fence"), FENCE);
    WINDOW_JOB(FENCE, "0:" PUT("epoch=fence"), "*: MPI_Barrier", "2:" GET("epoch=fence"), FENCE);
    EXPECT(0, "error rma-race 0 2");
}

static void shared_locks_need_a_message_after_the_completion(void **state)
{
    (void)state;
    WINDOW_JOB("0:" SHARED(PUT("")), "2:" SHARED(GET("")));
    EXPECT(0, "warning rma-race 0 2", "no exclusive lock");
    SOUND("0:" LOCKED("EXCLUSIVE", PUT("")), "2:" SHARED(GET("")));
    SOUND("0:" SHARED(PUT("")) "; MPI_Send dest=2", "2: MPI_Recv source=0;" SHARED(GET("")));
    SOUND("0:" SHARED(PUT("") FLUSH "MPI_Send dest=2"), "2: MPI_Recv source=0;" SHARED(GET("")));
    WINDOW_JOB("0:" SHARED(PUT("") FLUSH_LOCAL "MPI_Send dest=2"),
               "2: MPI_Recv source=0;" SHARED(GET("")));
    EXPECT(0, "warning rma-race 0 2");
}

static void an_origin_races_with_itself_until_its_access_is_complete(void **state)
{
    (void)state;
    WINDOW_JOB("0:" SHARED(PUT("") FLUSH_LOCAL GET("")));
    EXPECT(0, "error rma-race 0", "races with itself");
    SOUND("0:" SHARED(PUT("") FLUSH GET("")));
    SOUND("0:" SHARED(GET("") FLUSH_LOCAL PUT("")));
    SOUND("0:" SHARED(PUT("send_buffer=0x100") ";" PUT("send_buffer=0x100")));
    SOUND("0:" SHARED("MPI_Rget request=request1 epoch=lock" ONE_INT
                      "; MPI_Wait request=request1;" PUT("")));
    WINDOW_JOB("0:" SHARED("MPI_Rput request=request1 epoch=lock" ONE_INT
                           "; MPI_Wait request=request1;" GET("")));
    EXPECT(0, "error rma-race 0");
}

#define RELAXING_INFO "*: handle name=info1 entries={accumulate_ordering='none'}"

static void accumulates_are_atomic_with_one_type_and_operation(void **state)
{
    (void)state;
    SOUND("0,2:" SHARED(ADD("")));
    SOUND("0:" SHARED(ADD("")), "2:" SHARED(FETCH("op=MPI_NO_OP")));
    SOUND("0:" SHARED(ADD("") ";" ADD("op=MPI_REPLACE")));
    SOUND(RELAXING_INFO, "0:" SHARED(ADD("") ";" ADD("op=MPI_REPLACE")));
    FINISHED_JOB(3, RELAXING_INFO, "*: handle name=win1 flavor='create' bytes=40 disp_unit=4",
                 "*: MPI_Win_create info=info1 made=win1",
                 "0:" SHARED(ADD("") ";" ADD("op=MPI_REPLACE")), "*: MPI_Win_free freed=win1");
    EXPECT(0, "warning rma-race 0", "only with one operation");
    WINDOW_JOB("0:" SHARED(ADD("")), "2:" SHARED(ADD("op=MPI_MAX")));
    EXPECT(0, "warning rma-race 0 2", "only with one operation");
    WINDOW_JOB("0:" SHARED(ADD("")), "2:" SHARED(ADD("send_type=MPI_FLOAT target_type=MPI_FLOAT")));
    EXPECT(0, "warning rma-race 0 2", "MPI_INT and MPI_FLOAT");
    WINDOW_JOB("0:" SHARED(ADD("")), "2:" SHARED(GET("")));
    EXPECT(0, "warning rma-race 0 2");
}

#define GROUPS                                                                                     \
    "*: handle name=group1 members=[1]; handle name=group2 members=[0 2];"                         \
    "handle name=group3 members=[0]; handle name=group4 members=[2]"
#define EXPOSE(group) "1: MPI_Win_post win=win1 epoch=none assert=0 group=" group
#define END_EXPOSURE "1: MPI_Win_wait win=win1 epoch=none"
#define STARTED(calls)                                                                             \
    "MPI_Win_start win=win1 epoch=none assert=0 group=group1;" calls                               \
    "; MPI_Win_complete win=win1 epoch=start"

static void accesses_in_one_exposure_race(void **state)
{
    (void)state;
    WINDOW_JOB(GROUPS, EXPOSE("group2"), "0:" STARTED(PUT("epoch=start")),
               "2:" STARTED(GET("epoch=start")), END_EXPOSURE);
    EXPECT(0, "error rma-race 0 2", "MPI_Win_post");
    SOUND(GROUPS, "0:" STARTED(PUT("epoch=start")), "2:" STARTED(GET("epoch=start")),
          EXPOSE("group3"), END_EXPOSURE, EXPOSE("group4"), END_EXPOSURE);
}

#define RAISE_FLAG(rank)                                                                           \
    "MPI_Win_lock epoch=none lock_type=MPI_LOCK_SHARED win=win1 target=" rank                      \
    ";" ADD("op=MPI_REPLACE target_disp=9 target=" rank) "; MPI_Win_unlock epoch=lock win=win1 "   \
                                                         "target=" rank

static void flags_in_windows_may_give_an_order(void **state)
{
    (void)state;
    /* Rank 2 polls a flag of rank 1, or its own with loads, or one that rank 1 passes on. */
    SOUND("0:" SHARED(PUT("")) ";" RAISE_FLAG("1"),
          "2:" SHARED(FETCH("op=MPI_NO_OP target_disp=9") FLUSH GET("")));
    SOUND("0:" SHARED(PUT("")) ";" RAISE_FLAG("2"), "2:" SHARED(GET("")));
    SOUND("0:" SHARED(PUT("")) ";" RAISE_FLAG("1"), "1:" RAISE_FLAG("2"), "2:" SHARED(GET("")));
    SOUND("0:" SHARED(PUT("")), "2:" SHARED(GET("") FLUSH GET("")));
    /* A flag is seen and lowered before its origin has flushed. */
    SOUND("0: MPI_Win_lock_all win=win1 epoch=none;" ADD("op=MPI_REPLACE"),
          "2:" SHARED(FETCH("op=MPI_NO_OP") FLUSH PUT("")),
          "0: MPI_Win_unlock_all win=win1 epoch=lock_all");
    SOUND("0:" SHARED(PUT("")), OWN("store"));
    /* A flag that is raised too late gives none. */
    WINDOW_JOB("0:" SHARED(PUT("")), "2:" SHARED(GET("")), "0:" RAISE_FLAG("2"));
    EXPECT(0, "warning rma-race 0 2");
    SOUND("*: handle name=win2 flavor='shared' bytes=8 disp_unit=1", "0:" SHARED(PUT("")),
          "2:" SHARED(GET("")));
}

static void a_target_races_with_its_own_loads_and_stores(void **state)
{
    (void)state;
    WINDOW_JOB(FENCE, "0:" PUT("epoch=fence"), OWN("load"), FENCE);
    EXPECT(0, "error rma-race 0 1", "a load of its own at a.c:9");
    SOUND(FENCE, "0:" PUT("epoch=fence"), FENCE, OWN("load"));
    SOUND(FENCE, "0:" GET("epoch=fence"), OWN("load"), FENCE);
    WINDOW_JOB(GROUPS, EXPOSE("group3"), "0:" STARTED(GET("epoch=start")), OWN("store"),
               END_EXPOSURE);
    EXPECT(0, "error rma-race 0 1");
    SOUND(GROUPS, EXPOSE("group3"), "0:" STARTED(GET("epoch=start")), END_EXPOSURE, OWN("store"));
    WINDOW_JOB(OWN("store"), "0:" SHARED(PUT("")));
    EXPECT(0, "warning rma-race 0 1");
    SOUND(OWN("store"), "*: MPI_Barrier", "0:" SHARED(PUT("")));
    SOUND(OWN("load"), "0:" SHARED(PUT(""))); /* polling */
}

static void a_trace_that_is_not_whole_shows_no_race(void **state)
{
    (void)state;
    SOUND("0:" SHARED(PUT("")), "1: MPI_Send dest=MPI_PROC_NULL thread=1", "2:" SHARED(GET("")));
    WINDOW_JOB("0:" SHARED(PUT("")), "1: dropped reason=paused", "2:" SHARED(GET("")));
    EXPECT(0, "note setup");
    SOUND("0:" SHARED(PUT("")), "2:" SHARED(GET("target_type=datatype7")));
}

#define ANY(from, keys)                                                                            \
    "0: MPI_Recv source=MPI_ANY_SOURCE at=a.c:1 status=(" from                                     \
    " 0 4 0 false) sender_ignored=1 " keys
#define SEND_1 "1: MPI_Send dest=0 at=a.c:2"
#define SEND_2(keys) "2: MPI_Send dest=0 at=a.c:3 " keys
#define FROM_2(keys) "0: MPI_Recv source=2 at=a.c:4 " keys
#define SOUND_JOB(...) (FINISHED_JOB(__VA_ARGS__), EXPECT_FINDINGS(0))

static void a_wildcard_that_could_starve_a_later_receive_gets_a_warning(void **state)
{
    (void)state;
    FINISHED_JOB(3, SEND_1, ANY("1", ""), SEND_2(""), FROM_2(""));
    EXPECT(0, "warning wildcard-race 0", "MPI_Recv at a.c:1", "MPI_Send at a.c:3",
           "MPI_Recv at a.c:4 would then wait");
    FINISHED_JOB(3, SEND_1, "0: MPI_Irecv source=MPI_ANY_SOURCE request=request1", SEND_2(""),
                 FROM_2(""), "0: MPI_Wait request=request1 status=(1 0 4 0 false)");
    EXPECT(0, "warning wildcard-race 0");
    FINISHED_JOB(3, SEND_1, ANY("1", ""), "*: MPI_Reduce root=0", SEND_2(""), FROM_2(""));
    EXPECT(0, "warning wildcard-race 0");
    SOUND_JOB(3, SEND_1, ANY("1", ""), "*: MPI_Bcast root=0", SEND_2(""), FROM_2(""));
    SOUND_JOB(3, SEND_1, ANY("1", ""), SEND_2("tag=1"), FROM_2("tag=1"));
    SOUND_JOB(3, SEND_1, SEND_2(""), FROM_2(""), ANY("1", ""));
}

static void a_wildcard_that_could_take_an_unsuitable_message_gets_a_warning(void **state)
{
    (void)state;
    FINISHED_JOB(3, SEND_1, ANY("1", ""), SEND_2("count=2"), ANY("2", "count=2 at=a.c:5"));
    EXPECT(0, "warning wildcard-race 0", "too long", "it has room for 4 bytes");
    FINISHED_JOB(3, SEND_1, ANY("1", ""), SEND_2("datatype=MPI_FLOAT"),
                 ANY("2", "datatype=MPI_FLOAT at=a.c:5"));
    EXPECT(0, "warning wildcard-race 0", "sent as MPI_FLOAT but received as MPI_INT");
    FINISHED_JOB(3, SEND_2("datatype=MPI_FLOAT"), ANY("2", ""), SEND_1,
                 ANY("1", "datatype=MPI_FLOAT at=a.c:5"));
    EXPECT(0, "error wildcard-race 0", "took the wrong message");
    JOB(3, "*: MPI_Init", SEND_2("count=2"), SEND_1,
        "0: MPI_Recv source=MPI_ANY_SOURCE unfinished; error class=MPI_ERR_TRUNCATE fatal=true");
    EXPECT(0, "error truncation 0 2", "may have been meant for 4 bytes", "MPI_Send at a.c:2");
}

static void programs_that_adapt_to_the_match_get_nothing(void **state)
{
    (void)state;
    SOUND_JOB(3, SEND_1, SEND_2(""), ANY("1", ""), ANY("2", ""));
    /* The status names one sender, so the program can work out the other. */
    SOUND_JOB(3, SEND_1, SEND_2(""), "0: MPI_Recv source=MPI_ANY_SOURCE status=(1 0 4 0 false)",
              FROM_2(""));
    SOUND_JOB(3, SEND_1, SEND_2(""), "0: MPI_Irecv source=MPI_ANY_SOURCE request=request1",
              "0: MPI_Wait request=request1 status=(1 0 4 0 false)", FROM_2(""));
    /* A header from any source, then its sender's data. */
    SOUND_JOB(3, SEND_1, SEND_1 " count=9", SEND_2(""), SEND_2("count=9"), ANY("1", ""),
              "0: MPI_Recv source=1 count=9", ANY("2", ""), FROM_2("count=9"));
    /* A master that collects the last results by name. */
    SOUND_JOB(3, SEND_1, SEND_2(""), ANY("1", ""), "0: MPI_Send dest=1", "1: MPI_Recv source=0",
              SEND_1, FROM_2(""), "0: MPI_Recv source=1");
    /* The first from any source, and the rest in a loop. */
    SOUND_JOB(4, SEND_1, SEND_2(""), "3: MPI_Send dest=0", ANY("1", ""), FROM_2(""),
              "0: MPI_Recv source=3 at=a.c:4");
    /* Receives that are made to the measure of a probe. */
    SOUND_JOB(3, SEND_1, SEND_2("count=2"),
              "0: MPI_Probe source=MPI_ANY_SOURCE status=(1 0 4 0 false)", ANY("1", ""),
              "0: MPI_Probe source=MPI_ANY_SOURCE status=(2 0 8 0 false)", FROM_2("count=2"));
    /* The long message is behind a short one, though its receive completes first. */
    SOUND_JOB(3, SEND_1, ANY("1", ""), SEND_2(""), SEND_2("count=2"),
              "0: MPI_Irecv source=MPI_ANY_SOURCE request=request1", FROM_2("count=2"),
              "0: MPI_Wait request=request1 status=(2 0 4 0 false)");
}

static void measure_heap(void *self)
{
    struct mallinfo2 heap = mallinfo2();
    *(size_t *)self = heap.uordblks + heap.hblkhd;
}

/* Each rank puts to the next, tells it so, and is told by the one before. So each comes to know of
 * all, though no collective makes their clocks alike. One more put races. Returns the bytes that
 * the diagnosis holds at its end. */
static size_t memory_for_ring(int ranks, int steps)
{
    JOB(ranks, "*: MPI_Init", CREATE_WINDOW,
        "*: MPI_Barrier; MPI_Win_lock_all win=win1 epoch=none assert=0");
    for (int step = 0; step < steps; step++) {
        for (int rank = 0; rank < ranks; rank++) {
            const char *receive = text_of("MPI_Recv source=MPI_ANY_SOURCE at=a.c:5 "
                                          "status=(%d 0 4 0 false);",
                                          (rank + ranks - 1) % ranks);
            job_add("%d: %s" PUT("epoch=lock_all target=%d") "; MPI_Send dest=%d at=a.c:6;"
                                                             "MPI_Win_flush_all win=win1 "
                                                             "epoch=lock_all at=a.c:7",
                    rank, rank || step ? receive : "", (rank + 1) % ranks, (rank + 1) % ranks);
        }
    }
    job_add("0: MPI_Recv source=%d; MPI_Send dest=%d;" GET("epoch=lock_all target=0"), ranks - 1,
            ranks - 1);
    job_add("%d: MPI_Recv source=0;" PUT("epoch=lock_all target=0"), ranks - 1);
    job_add("*: MPI_Win_unlock_all win=win1 epoch=lock_all");
    job_add("*: MPI_Barrier; MPI_Win_free freed=win1 unfinished; running");

    size_t before, after = 0;
    struct ftr_reader *const *readers = job_readers();
    measure_heap(&before);
    struct ftr_findings findings = ftr_diagnose(
        readers, (size_t)ranks, &(struct ftr_observer){.self = &after, .ended = measure_heap});
    size_t races = 0;
    for (size_t index = 0; index < findings.count; index++)
        races += strcmp(findings.list[index]->kind, "rma-race") == 0;
    assert_int_equal(races, 1);
    ftr_findings_free(&findings);
    return after - before;
}

static void memory_grows_with_the_ranks_alone(void **state)
{
    (void)state;
    enum {
        MANY = 2048
    };
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    if (files.rlim_max < 2 * MANY || setrlimit(RLIMIT_NOFILE, &files) != 0) {
        print_message("too few files may be open for a synthetic job of %d ranks\n", MANY);
        skip();
    }
    size_t few = memory_for_ring(MANY / 16, 1), brief = memory_for_ring(4, 300);
    assert_in_range(memory_for_ring(MANY, 1), 0, few * 17);
    assert_in_range(memory_for_ring(4, 1200), 0, brief + brief / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(accesses_between_two_fences_race),
        JOB_TEST(shared_locks_need_a_message_after_the_completion),
        JOB_TEST(an_origin_races_with_itself_until_its_access_is_complete),
        JOB_TEST(accumulates_are_atomic_with_one_type_and_operation),
        JOB_TEST(accesses_in_one_exposure_race),
        JOB_TEST(flags_in_windows_may_give_an_order),
        JOB_TEST(a_target_races_with_its_own_loads_and_stores),
        JOB_TEST(a_trace_that_is_not_whole_shows_no_race),
        JOB_TEST(a_wildcard_that_could_starve_a_later_receive_gets_a_warning),
        JOB_TEST(a_wildcard_that_could_take_an_unsuitable_message_gets_a_warning),
        JOB_TEST(programs_that_adapt_to_the_match_get_nothing),
        JOB_TEST(memory_grows_with_the_ranks_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
