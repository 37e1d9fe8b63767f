/* `fitrace postmortem`: a traced process runs it when it cannot trust its own heap. */
#include "postmortem/report.h"

#include "base/hash.h"
#include "cli/command.h"
#include "read/render/complete.h"
#include "read/render/render.h"
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    FULL_REPORTS = 4, /* of one failure in a run; later ones get a line */
    PEER_WAIT_MS = 2000,
    PEER_POLL_MS = 10,
};

static struct ftr_reader *open_journal(const char *path)
{
    /* The process passes the very file that it writes, which may be newer than the run's copy, or
     * have no name any more. */
    struct ftr_text problem = {0};
    struct ftr_reader *reader = ftr_reader_open("/proc/self/fd/3", FTR_READ_TAIL, &problem);
    if (!reader)
        reader = ftr_reader_open(path, FTR_READ_TAIL, &problem);
    ftr_text_free(&problem);
    return reader;
}

static void read_scene(struct ftr_scene *scene, const char *event, int thread)
{
    for (const struct ftr_item *item; (item = ftr_reader_next(scene->reader));) {
        if (ftr_item_is_event(item, event) && item->thread == thread) {
            free(scene->event);
            scene->event = ftr_item_copy(item);
        } else if (!item->event && (!item->in || item->unfinished)) {
            FTR_RESERVE(scene->calls, scene->call_capacity, scene->call_count + 1);
            scene->calls[scene->call_count++] = ftr_item_copy(item);
        }
    }
}

/* Equal on ranks that failed in the same way at the same place. */
static uint64_t signature_of(const struct ftr_scene *scene)
{
    struct ftr_text text = {0};
    ftr_text_put(&text, scene->event->event);
    ftr_postmortem_place(&text, scene->reader, ftr_value_get(scene->event->body, "backtrace"));
    static const char *const keys[] = {"signal", "class", "function"};
    for (size_t i = 0; i < FTR_COUNT(keys); i++)
        ftr_render_plain(&text, scene->reader, ftr_value_get(scene->event->body, keys[i]));
    uint64_t signature = ftr_hash(0, text.data, text.size);
    ftr_text_free(&text);
    return signature;
}

/* Ranks count their reports with empty files, since creating one is atomic on NFS too. */
static bool deserves_full_report(const struct ftr_scene *scene)
{
    char *journal = ftr_strdup(scene->journal);
    const char *folder = dirname(journal);
    unsigned long long signature = signature_of(scene);
    bool taken = true;
    for (int place = 0; taken && place < FULL_REPORTS; place++) {
        char *path = ftr_format("%s/.reported-%llx-%d", folder, signature, place);
        int file = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
        taken = file < 0 && errno == EEXIST;
        if (file >= 0)
            close(file);
        free(path);
    }
    free(journal);
    return !taken;
}

static void write_whole(struct ftr_text *text)
{
    for (size_t at = 0; at < text->size;) {
        ssize_t written = write(STDERR_FILENO, text->data + at, text->size - at);
        if (written < 0 && errno == EAGAIN &&
            poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 1000) > 0)
            continue;
        if (written <= 0)
            break;
        at += (size_t)written;
    }
    text->size = 0;
}

/* A pipe keeps a write of up to PIPE_BUF bytes apart from those of other ranks. */
static void print_lines(struct ftr_text *lines, int rank)
{
    struct ftr_text batch = {0};
    char *prefix = ftr_format("[fitrace rank %d] ", rank);
    for (const char *line = ftr_text_string(lines); *line;) {
        size_t size = strcspn(line, "\n") + 1;
        if (batch.size + strlen(prefix) + size > PIPE_BUF)
            write_whole(&batch);
        ftr_text_put(&batch, prefix);
        ftr_text_add(&batch, line, size);
        line += size;
    }
    write_whole(&batch);
    ftr_text_free(&batch);
    free(prefix);
}

static void print_report(const struct ftr_scene *scene)
{
    struct ftr_text lines = {0};
    struct ftr_text details = {0};
    ftr_postmortem_headline(&lines, scene);
    ftr_postmortem_details(&details, scene);
    if (deserves_full_report(scene)) {
        ftr_text_add(&lines, details.data, details.size);
    } else {
        lines.size--;
        ftr_text_put(&lines, "; as reported before\n");
    }
    print_lines(&lines, ftr_reader_process(scene->reader)->rank);
    ftr_text_free(&details);
    ftr_text_free(&lines);
}

static bool report(const char *journal, const char *event, int thread)
{
    struct ftr_scene scene = {.reader = open_journal(journal), .journal = journal};
    if (!scene.reader)
        return false;
    read_scene(&scene, event, thread);
    bool found = scene.event;
    if (found)
        print_report(&scene);
    while (scene.call_count)
        free(scene.calls[--scene.call_count]);
    free(scene.calls);
    free(scene.event);
    ftr_reader_close(scene.reader);
    return found;
}

static void lock_briefly(int folder, int operation)
{
    for (int waited = 0;
         waited < PEER_WAIT_MS && flock(folder, operation | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         waited += PEER_POLL_MS)
        poll(NULL, 0, PEER_POLL_MS);
}

/* A launcher kills all ranks once one has died, and their helpers with them. So the helpers of a
 * run share a lock on its folder while they work, and none lets its rank die before the rest are
 * done. Returns the descriptor, or -1. */
static int join_peers(const char *journal)
{
    char *path = ftr_strdup(journal);
    int folder = open(dirname(path), O_RDONLY | O_DIRECTORY);
    free(path);
    lock_briefly(folder, LOCK_SH);
    return folder;
}

static void wait_for_peers(int folder)
{
    flock(folder, LOCK_UN);
    lock_briefly(folder, LOCK_EX);
    close(folder);
}

/* Status 0 says that the report was printed. Trouble with the YAML does not change it: the process
 * has already said if it cannot write there, and `fitrace yaml` needs only the journal. */
static int postmortem(const struct ftr_arguments *arguments)
{
    const char *journal = arguments->operands[0], *event = arguments->operands[1];
    const char *thread = ftr_argument(arguments, "thread");
    bool dying = ftr_argument(arguments, "complete");
    int peers = dying ? join_peers(journal) : -1;
    bool printed = strcmp(event, "none") == 0 ||
                   report(journal, event, thread ? (int)strtol(thread, NULL, 10) : -1);
    if (dying) {
        struct ftr_text problem = {0};
        ftr_complete_yaml(journal, true, &problem);
        ftr_text_free(&problem);
        wait_for_peers(peers);
    }
    return printed ? FTR_EXIT_FINE : FTR_EXIT_TROUBLE;
}

FTR_COMMAND(postmortem) = {
    .name = "postmortem",
    .order = 1000,
    .hidden = true,
    .summary = "Print a process's last crash, error or hang; traced processes run this themselves",
    .operands = "JOURNAL EVENT",
    .min_operands = 2,
    .max_operands = 2,
    .options = FTR_OPTIONS(FTR_OPTION("thread", 0, "N", "The thread that wrote the event"),
                           FTR_SWITCH("complete", 0, "Also complete the YAML file")),
    .run = postmortem,
};
