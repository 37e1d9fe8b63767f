#include "postmortem/report.h"

#include "base/hash.h"
#include "postmortem/frames.h"
#include "postmortem/sentences.h"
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
    struct ftr_reader *reader = ftr_reader_open("/proc/self/fd/3", FTR_READ_TAIL, NULL);
    return reader ? reader : ftr_reader_open(path, FTR_READ_TAIL, NULL);
}

static void read_tail(struct ftr_journal_tail *tail, const char *event, int thread)
{
    for (const struct ftr_item *item; (item = ftr_reader_next(tail->reader));) {
        if (ftr_item_is_event(item, event) && item->thread == thread) {
            free(tail->event);
            tail->event = ftr_item_copy(item);
        } else if (ftr_item_is_event(item, "exception") &&
                   ftr_value_int(ftr_value_get(item->body, "fatal"), false)) {
            free(tail->exception);
            tail->exception = ftr_item_copy(item);
        } else if (!item->event && (!item->in || item->unfinished)) {
            FTR_RESERVE(tail->calls, tail->call_capacity, tail->call_count + 1);
            tail->calls[tail->call_count++] = ftr_item_copy(item);
        }
    }
}

/* Equal on ranks that failed in the same way at the same place. */
static uint64_t signature_of(const struct ftr_journal_tail *tail)
{
    struct ftr_text text = {0};
    ftr_text_put(&text, tail->event->event);
    ftr_postmortem_place(&text, tail->reader, ftr_value_get(tail->event->body, "backtrace"));
    static const char *const keys[] = {"signal", "class", "function"};
    for (size_t i = 0; i < FTR_COUNT(keys); i++)
        ftr_render_plain(&text, tail->reader, ftr_value_get(tail->event->body, keys[i]));
    uint64_t signature = ftr_hash(0, text.data, text.size);
    ftr_text_free(&text);
    return signature;
}

/* Ranks count their reports with empty files, since creating one is atomic on NFS too. */
static bool deserves_full_report(const struct ftr_journal_tail *tail)
{
    char *journal = ftr_strdup(tail->journal);
    const char *folder = dirname(journal);
    unsigned long long signature = signature_of(tail);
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

static void print_report(const struct ftr_journal_tail *tail)
{
    struct ftr_text lines = {0};
    struct ftr_text details = {0};
    ftr_postmortem_headline(&lines, tail);
    ftr_postmortem_details(&details, tail);
    if (deserves_full_report(tail)) {
        ftr_text_add(&lines, details.data, details.size);
    } else {
        lines.size--;
        ftr_text_put(&lines, "; as reported before\n");
    }
    print_lines(&lines, ftr_reader_process(tail->reader)->rank);
    ftr_text_free(&details);
    ftr_text_free(&lines);
}

static bool report(const char *journal, const char *event, int thread)
{
    struct ftr_journal_tail tail = {.reader = open_journal(journal), .journal = journal};
    if (!tail.reader)
        return false;
    read_tail(&tail, event, thread);
    bool found = tail.event;
    if (found)
        print_report(&tail);
    while (tail.call_count)
        free(tail.calls[--tail.call_count]);
    free(tail.calls);
    free(tail.event);
    free(tail.exception);
    ftr_reader_close(tail.reader);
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

bool ftr_postmortem(const char *journal, const char *event, int thread, bool dying)
{
    int peers = dying ? join_peers(journal) : -1;
    bool printed = !event || report(journal, event, thread);
    if (dying) {
        ftr_complete_yaml(journal, true, NULL);
        wait_for_peers(peers);
    }
    return printed;
}
