#include "job.h"

#include "base/settings/options.h"
#include "descriptors.h"
#include "mpi_defaults.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LINE_NS = 1000000, /* from one line of a script to the next */
    STEP_NS = 1000,    /* of a call with no `dur`, and between a line's statements */
    MAX_OPEN = 4,
};
static const int64_t START_WALL_NS = INT64_C(1700000000000000000);

struct process {
    struct journal journal;
    struct mpi_rank mpi;
    uint64_t now, last_seen, last_id;
    struct call open[JOURNAL_THREADS][MAX_OPEN];
    unsigned depth[JOURNAL_THREADS];
    bool runs;
    const char *path;
    int descriptor;
};

static struct {
    int size;
    unsigned lines;
    uint64_t now;
    struct process *processes;
    struct ftr_reader **readers;
    struct ftr_findings findings;
    bool is_diagnosed;
} job;

static uint64_t nanoseconds(const char *seconds)
{
    return (uint64_t)(strtod(seconds, NULL) * 1e9);
}

static long number_at(const struct words *words, const char *key, long otherwise)
{
    const char *text = lookup(words, key, NULL);
    return text ? strtol(text, NULL, 0) : otherwise;
}

static void leave(struct process *process, struct call *call)
{
    uint64_t repeat = (uint64_t)number_at(&call->words, "repeat", 0);
    const char *seconds = lookup(&call->words, "dur", NULL);
    uint64_t end = seconds ? call->entered + nanoseconds(seconds) : process->now + STEP_NS;
    bool is_mpi = ftr_has_word(call->function->roles, "mpi");
    set_default(&call->words, "ret", repeat && !is_mpi ? "-FI_EAGAIN" : "0");
    if (repeat)
        set_default(&call->words, "flag", "false");
    else if (is_mpi)
        mpi_complete_exit(&process->mpi, call);
    journal_leave(&process->journal, call, end, repeat);
    /* A loop may alternate between several polls, so the next statement starts beside this one. */
    if (!repeat)
        process->now = end;
    if (end > process->last_seen)
        process->last_seen = end;
}

static bool has_key(const struct ftr_function *function, const char *key)
{
    return ftr_has_word("at dur repeat thread", key) || ftr_field_named(function, key) ||
           ftr_field_used_as(function, key);
}

static void make_call(struct process *process, const struct words *words, unsigned thread)
{
    const struct ftr_function *const *function = known_functions;
    while (*function && strcmp((*function)->name, words->all[0]) != 0)
        function++;
    if (!*function)
        fail_msg("no wrapper has the name %s", words->all[0]);
    struct call call = {*function, *words, thread, ++process->last_id, process->now, NULL};
    bool is_unfinished = !strcmp(words->all[words->count - 1], "unfinished");
    for (size_t index = 1; index < words->count - is_unfinished; index++)
        if (!has_key(*function, key_of(words->all[index]) ?: "?"))
            fail_msg("%s has no field for %s", words->all[0], words->all[index]);
    set_default(&call.words, "at", text_of("job.c:%u", job.lines));
    if (ftr_has_word(call.function->roles, "mpi"))
        mpi_complete_entry(&process->mpi, &call);
    journal_enter(&process->journal, &call);
    if (!is_unfinished)
        return leave(process, &call);
    assert_true(process->depth[thread] < MAX_OPEN);
    process->open[thread][process->depth[thread]++] = call;
}

static void finish_call(struct process *process, const struct words *words, unsigned thread)
{
    assert_true(process->depth[thread]);
    struct call *call = &process->open[thread][--process->depth[thread]];
    for (size_t index = 1; index < words->count; index++)
        call->words.all[call->words.count++] = words->all[index];
    leave(process, call);
}

static void write_event(struct process *process, struct words *words, unsigned thread)
{
    struct ftr_header *header = &process->journal.preamble.header;
    const char *name = words->all[0];
    if (!strcmp(name, "handle")) {
        mpi_complete_handle(&process->mpi, words);
    } else if (!strcmp(name, "end")) {
        header->state = FTR_STATE_ENDED;
    } else if (!strcmp(name, "start")) {
        header->rank = process->mpi.rank = (int)number_at(words, "rank", header->rank);
        header->world = (int)number_at(words, "world", header->world);
        header->world_size = (int)number_at(words, "world_size", header->world_size);
        process->mpi.world_size = header->world_size;
        if (lookup(words, "host", NULL))
            (void)snprintf(header->host, sizeof header->host, "%s", lookup(words, "host", NULL));
    }
    journal_event(&process->journal, thread, process->now, words);
}

static void run_statements(struct process *process, const char *script);

static void run_statement(struct process *process, const char *statement)
{
    struct words words = split(statement, ' ');
    const char *name = words.all[0];
    unsigned thread = (unsigned)number_at(&words, "thread", 0);
    assert_true(thread < JOURNAL_THREADS);
    process->now += STEP_NS;
    if (!strcmp(name, "sleep"))
        process->now += nanoseconds(words.all[1]);
    else if (!strcmp(name, "exit"))
        run_statements(process, text_of("end exit_status=%s", statement + strlen("exit ")));
    else if (!strcmp(name, "running"))
        process->runs = true;
    else if (!strcmp(name, "killed") || !strcmp(name, "silent"))
        process->journal.preamble.presence.proof = *name == 'k' ? FTR_PROOF_HOST : FTR_PROOF_NONE;
    else if (!strcmp(name, "return"))
        finish_call(process, &words, thread);
    else if (strchr(name, '_'))
        make_call(process, &words, thread);
    else
        write_event(process, &words, thread);
    if (!strcmp(name, "MPI_Init") || !strcmp(name, "MPI_Init_thread"))
        run_statements(process, mpi_predefined_handles());
    if (process->now > process->last_seen)
        process->last_seen = process->now;
}

static void run_statements(struct process *process, const char *script)
{
    struct words statements = split(script, ';');
    for (size_t index = 0; index < statements.count; index++)
        run_statement(process, statements.all[index]);
}

void job_add(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *line = keep(ftr_vformat(format, arguments));
    va_end(arguments);
    const char *who = strsep(&line, ":");
    struct ftr_ranks ranks = {0};
    if (!line || !ftr_parse_ranks(*who == '*' ? text_of("0-%d", job.size - 1) : who, &ranks))
        fail_msg("this line does not begin with ranks and a colon: %s", who);
    job.lines++;
    job.is_diagnosed = false;
    uint64_t start = job.now += LINE_NS;
    for (size_t range = 0; range < ranks.count; range++) {
        for (int rank = ranks.ranges[range].first; rank <= ranks.ranges[range].last; rank++) {
            assert_true(rank < job.size);
            struct process *process = &job.processes[rank];
            process->now = start;
            run_statements(process, line);
            job.now = process->last_seen > job.now ? process->last_seen : job.now;
        }
    }
    ftr_ranks_free(&ranks);
}

void job_begin(int ranks, const char *const *lines)
{
    job_end(NULL);
    job.size = ranks;
    job.processes = keep(ftr_alloc((size_t)ranks, sizeof *job.processes));
    job.readers = keep(ftr_alloc((size_t)ranks, sizeof(struct ftr_reader *)));
    for (int rank = 0; rank < ranks; rank++) {
        struct process *process = &job.processes[rank];
        char *path = keep(ftr_format("%s/fitrace-job-XXXXXX", getenv("TMPDIR") ?: "/tmp"));
        process->descriptor = mkstemp(path);
        assert_true(process->descriptor >= 0);
        process->path = path;
        process->mpi = (struct mpi_rank){.rank = rank, .world_size = ranks};
        process->journal.preamble = (struct ftr_preamble){
            .header = {.rank = rank,
                       .world_size = ranks,
                       .pid = 1000 + (uint32_t)rank,
                       .host = "node0",
                       .first.wall_ns = START_WALL_NS},
            .presence.proof = FTR_PROOF_HOST,
        };
    }
    while (*lines)
        job_add("%s", *lines++);
}

/* A reader takes a process to run while its journal is locked. */
static void lock_as_writer(struct process *process)
{
    struct ftr_presence *presence = &process->journal.preamble.presence;
    struct flock lock = {.l_type = F_WRLCK, .l_start = FTR_LOCK_OF_WRITER, .l_len = 1};
    struct stat status;
    assert_int_equal(fstat(process->descriptor, &status), 0);
    assert_int_equal(fcntl(process->descriptor, F_OFD_SETLK, &lock), 0);
    *presence = (struct ftr_presence){.device = status.st_dev, .inode = status.st_ino};
    ftr_presence_of_caller(presence);
}

struct ftr_reader *const *job_readers(void)
{
    for (int rank = 0; rank < job.size; rank++) {
        struct process *process = &job.processes[rank];
        uint64_t heartbeat = process->runs ? job.now : process->last_seen;
        process->journal.preamble.header.latest[0] =
            (struct ftr_anchor){heartbeat, START_WALL_NS + (int64_t)heartbeat};
        if (process->runs)
            lock_as_writer(process);
        journal_save(&process->journal, process->descriptor);
        struct ftr_text problem = {0};
        ftr_reader_close(job.readers[rank]);
        if (!(job.readers[rank] = ftr_reader_open(process->path, 0, &problem)))
            fail_msg("%s", ftr_text_string(&problem));
    }
    return job.readers;
}

void job_replay(const struct ftr_observer *observer)
{
    struct ftr_replay *replay = ftr_replay_new(job_readers(), (size_t)job.size);
    ftr_replay_observe(replay, observer);
    ftr_replay_run(replay);
    ftr_replay_free(replay);
}

const struct ftr_findings *job_findings(void)
{
    if (!job.is_diagnosed) {
        ftr_findings_free(&job.findings);
        job.findings = ftr_diagnose(job_readers(), (size_t)job.size, NULL);
    }
    job.is_diagnosed = true;
    return &job.findings;
}

static const char *heading_of(const struct ftr_finding *finding, bool with_ranks)
{
    const char *heading = text_of("%s %s", ftr_severity_name(finding->severity), finding->kind);
    for (size_t index = 0; with_ranks && index < finding->rank_count; index++)
        heading = text_of("%s %d", heading, finding->ranks[index]);
    return heading;
}

/* The first of the texts that the finding does not bear out, or NULL. */
static const char *first_unmet(const struct ftr_finding *finding, const char *const *texts)
{
    if (!finding || strcmp(heading_of(finding, split(*texts, ' ').count > 2), *texts) != 0)
        return *texts;
    while (*++texts) {
        bool is_denied = **texts == '!';
        if ((strstr(finding->message.data, *texts + is_denied) != NULL) == is_denied)
            break;
    }
    return *texts;
}

void job_expect(size_t index, const char *const *texts, const char *file, int line)
{
    const struct ftr_findings *findings = job_findings();
    const char *unmet = findings->count == index ? NULL : text_of("%zu findings", index);
    if (texts)
        unmet = first_unmet(index < findings->count ? findings->list[index] : NULL, texts);
    if (!unmet)
        return;
    print_error("expected \"%s\", but the findings are:\n", unmet);
    for (size_t each = 0; each < findings->count; each++)
        print_error("%zu: %s: %s\n", each, heading_of(findings->list[each], true),
                    findings->list[each]->message.data);
    _fail(file, line);
}

int job_end(void **state)
{
    (void)state;
    for (int rank = 0; rank < job.size; rank++) {
        struct process *process = &job.processes[rank];
        ftr_reader_close(job.readers[rank]);
        close(process->descriptor);
        unlink(process->path);
        journal_free(&process->journal);
        ftr_intmap_clear(&process->mpi.notes, NULL);
    }
    ftr_findings_free(&job.findings);
    memset(&job, 0, sizeof job);
    forget_strings();
    return 0;
}
