/* Properties of the journal: whatever a random program does, the reader gives just that. */
#include "model.h"

#include "base/io.h"
#include "read/render/complete.h"
#include "read/render/render.h"
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const no_yaml[] = {"FITRACE_YAML=off", NULL};
static const char *const small_chunks[] = {"FITRACE_YAML=off", "FITRACE_MAX_SIZE=1M", NULL};

static const char *run_name(unsigned number)
{
    static char name[32];
    snprintf(name, sizeof name, "run%u", number);
    return name;
}

static struct model_reading read_all(const char *run)
{
    struct model_reading reading = {0};
    struct ftr_reader *reader = open_journal(run, 0);
    for (const struct ftr_item *item; (item = ftr_reader_next(reader));) {
        assert_true(item->order >= reading.order);
        reading.order = item->order;
        model_check(&reading, item);
    }
    ftr_reader_close(reader);
    return reading;
}

/* A kill may come between a record and the model's note of it. */
static void expect_no_loss(const struct model_reading *reading, uint64_t ahead)
{
    assert_int_equal(reading->dropped_events, 0);
    for (unsigned who = 0; who < model->threads; who++) {
        const struct model_account *account = &model->accounts[who];
        assert_in_range(reading->matched[who], account->finished, account->finished + ahead);
        for (unsigned kind = 0; kind < MODEL_POLL_KINDS; kind++)
            assert_in_range(reading->fruitless[who][kind], account->fruitless[kind],
                            account->fruitless[kind] + ahead);
    }
}

static void every_call_comes_back(void **state)
{
    (void)state;
    static const char *const portable[] = {"FITRACE_YAML=off", "FITRACE_CLOCK=monotonic", NULL};
    static const char *const copied[] = {"FITRACE_YAML=off", "FITRACE_JOURNAL=local", NULL};
    const char *const *settings[] = {no_yaml, portable, copied};
    for (unsigned seed = 0; seed < 12; seed++) {
        model_reset(seed, 1 + seed % MODEL_THREADS, 6000);
        expect_clean_exit(start_recording(model_run, run_name(seed), settings[seed % 3]));
        struct model_reading reading = read_all(run_name(seed));
        expect_no_loss(&reading, 0);
        assert_true(reading.ended && !reading.unfinished);
        assert_true(reading.items < reading.calls);
    }
}

static void kill_at_random(pid_t child, uint64_t *seed, unsigned longest_us)
{
    for (int waited = 0; model->running < model->threads && waited < 600000; waited++)
        usleep(100);
    usleep((useconds_t)(next_random(seed) % longest_us));
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
}

static void a_kill_loses_no_finished_call(void **state)
{
    (void)state;
    uint64_t seed = 1;
    uint64_t unfinished = 0;
    for (unsigned round = 0; round < 200; round++) {
        model_reset(round, 3, UINT64_MAX);
        kill_at_random(start_recording(model_run, run_name(round), NULL), &seed, 8000);
        struct model_reading reading = read_all(run_name(round));
        expect_no_loss(&reading, 1);
        unfinished += reading.unfinished;
        char *path = find_file(run_name(round), FTR_JOURNAL_SUFFIX);
        unlink(path);
        free(path);
    }
    assert_true(unfinished > 0);
}

static void a_full_journal_keeps_both_ends_and_counts_the_rest(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < 4; seed++) {
        model_reset(seed, 1 + seed, 60000 / (1 + seed));
        expect_clean_exit(start_recording(model_run, run_name(seed), small_chunks));
        struct model_reading reading = read_all(run_name(seed));
        assert_true(reading.ended && reading.dropped_calls > 10 * reading.calls);
        assert_int_equal(reading.calls + reading.dropped_calls, model_total_calls());
        assert_true(seed || reading.matched[0] == model->accounts[0].finished);
        struct stat status;
        char *path = find_file(run_name(seed), FTR_JOURNAL_SUFFIX);
        assert_true(stat(path, &status) == 0 && status.st_size <= 1 << 20);
        free(path);
    }
}

static void a_follower_sees_all_or_is_told(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < 6; seed++) {
        model_reset(seed, 2, 20000);
        pid_t child = start_recording(model_run, run_name(seed), seed % 2 ? small_chunks : no_yaml);
        while (!model->running)
            usleep(100);
        struct model_reading reading = {0};
        struct ftr_reader *reader = open_journal(run_name(seed), FTR_READ_FOLLOW);
        for (bool running = true; running;) {
            running = waitpid(child, NULL, WNOHANG) == 0;
            (running ? ftr_reader_refresh : ftr_reader_finish)(reader);
            for (const struct ftr_item *item; (item = ftr_reader_next(reader));)
                model_check(&reading, item);
        }
        ftr_reader_close(reader);
        assert_true(reading.ended);
        assert_int_equal(reading.calls + reading.dropped_calls, model_total_calls());
        if (seed % 2 == 0)
            expect_no_loss(&reading, 0);
    }
}

static void damage_is_named_and_the_rest_is_given(void **state)
{
    (void)state;
    static const char *const settings[] = {"FITRACE_YAML=off", "FITRACE_MAX_SIZE=2M", NULL};
    uint64_t seed = 7;
    model_reset(seed, 1, 1000);
    expect_clean_exit(start_recording(model_run, "run", settings));
    char *path = find_file("run", FTR_JOURNAL_SUFFIX);
    struct ftr_text whole = read_file(path);
    const struct ftr_header *header = (const struct ftr_header *)whole.data;
    assert_true(header->slots > 6 && !header->wrapped);
    int file = open(path, O_WRONLY | O_CLOEXEC);
    for (unsigned round = 0; round < 60; round++) {
        uint64_t slot = 3 + next_random(&seed) % (header->slots - 5); /* a full chunk */
        uint64_t at = header->header_size + slot * header->chunk_size + round % 3 * 48 +
                      next_random(&seed) % (round % 3 ? 9000 : 16);
        assert_true(ftr_write_at(file, whole.data, whole.size, 0));
        if (round % 3 == 2)
            assert_int_equal(ftruncate(file, (off_t)at), 0);
        else
            assert_true(ftr_write_at(file, &(char){(char)(whole.data[at] ^ 0x10)}, 1, at));
        struct model_reading reading = read_all("run");
        if (!reading.dropped_events || !reading.calls)
            fail_msg("round %u: no word of the damage at byte %lu", round, (unsigned long)at);
        assert_int_equal(reading.ended, round % 3 != 2);
    }
    close(file);
    ftr_text_free(&whole);
    free(path);
}

static void a_newer_format_is_refused(void **state)
{
    (void)state;
    struct ftr_header header = {.format = FTR_FORMAT + 1};
    memcpy(header.magic, FTR_MAGIC, sizeof header.magic);
    int file = open("new.journal", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    assert_true(ftr_write_at(file, &header, 12, 0));
    close(file);
    struct ftr_text problem = {0};
    assert_null(ftr_reader_open("new.journal", 0, &problem));
    assert_non_null(strstr(ftr_text_string(&problem), "use a newer release"));
    ftr_text_free(&problem);
}

static void run_slowly(void)
{
    for (int burst = 0; burst < 12; burst++) {
        model_run();
        usleep(100000);
    }
}

/* Leaves out blank lines, which only keep items within pages. */
static void expect_yaml_as_rendered(const char *run)
{
    struct ftr_text rendered = {0};
    struct ftr_reader *reader = open_journal(run, 0);
    for (const struct ftr_item *item; (item = ftr_reader_next(reader));)
        ftr_render_item(&rendered, FTR_YAML, item);
    ftr_reader_close(reader);
    char *path = find_file(run, FTR_YAML_SUFFIX);
    struct ftr_text file = read_file(path);
    const char *wanted = ftr_text_string(&rendered);
    for (const char *line = file.data; *line; line = strchr(line, '\n') + 1) {
        size_t size = strcspn(line, "\n") + 1;
        if (line[strspn(line, " ")] == '\n')
            continue;
        if (strncmp(line, wanted, size) != 0)
            fail_msg("the file has %.200s\nand the journal %.200s", line, wanted);
        wanted += size;
    }
    assert_string_equal(wanted, "");
    ftr_text_free(&rendered);
    ftr_text_free(&file);
    free(path);
}

static void live_yaml_is_what_the_journal_renders(void **state)
{
    (void)state;
    model_reset(3, 1, 500);
    expect_clean_exit(start_recording(run_slowly, "whole", NULL));
    expect_yaml_as_rendered("whole");
}

static void run_until_killed(void)
{
    run_slowly();
    model->steps = 3;
    for (;; usleep(20000))
        model_run();
}

static void a_killed_yaml_is_completed(void **state)
{
    (void)state;
    model_reset(4, 1, 500);
    pid_t child = start_recording(run_until_killed, "killed", NULL);
    while (model->steps != 3)
        usleep(10000);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    char *path = find_file("killed", FTR_JOURNAL_SUFFIX);
    for (int again = 0; again < 2; again++) {
        struct ftr_text problem = {0};
        assert_true(ftr_complete_yaml(path, false, &problem));
        expect_yaml_as_rendered("killed");
    }
    free(path);
}

/* An argument picks tests by a glob. */
int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(every_call_comes_back),
        TEST(a_kill_loses_no_finished_call),
        TEST(a_full_journal_keeps_both_ends_and_counts_the_rest),
        TEST(a_follower_sees_all_or_is_told),
        TEST(damage_is_named_and_the_rest_is_given),
        TEST(a_newer_format_is_refused),
        TEST(live_yaml_is_what_the_journal_renders),
        TEST(a_killed_yaml_is_completed),
    };
    cmocka_set_test_filter(argc > 1 ? argv[1] : NULL);
    return cmocka_run_group_tests_name("journal", tests, NULL, NULL);
}
