#include "record/placement/files.h"

#include "base/io.h"
#include "base/text.h"
#include "format/presence.h"
#include "record/runtime/message.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int open_file(const char *stem, const char *suffix, int flags)
{
    char *path = ftr_format("%s%s", stem, suffix);
    int descriptor = open(path, flags | O_CLOEXEC | O_NOFOLLOW, 0600);
    int error = errno;
    free(path);
    errno = error;
    return descriptor;
}

bool ftr_files_read_header(const char *stem, struct ftr_header *header)
{
    struct ftr_preamble preamble;
    int descriptor = open_file(stem, FTR_JOURNAL_SUFFIX, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    bool whole = ftr_preamble_read(descriptor, &preamble);
    close(descriptor);
    *header = preamble.header;
    return whole;
}

int ftr_files_reserve(const char *stem)
{
    return open_file(stem, FTR_JOURNAL_SUFFIX, O_RDWR | O_CREAT | O_EXCL);
}

char *ftr_files_reserve_unranked(const char *run, const char *host, unsigned pid, int *descriptor)
{
    for (unsigned copy = 1;; copy++) { /* exec() keeps the pid */
        char *stem = copy == 1 ? ftr_format("%s/%s-%u", run, host, pid)
                               : ftr_format("%s/%s-%u-%u", run, host, pid, copy);
        for (char *at = stem + strlen(run) + 1; (at = strchr(at, '/'));)
            *at = '_';
        *descriptor = ftr_files_reserve(stem);
        if (*descriptor >= 0)
            return stem;
        free(stem);
        if (errno != EEXIST)
            return NULL;
    }
}

static bool move_file(const char *from_stem, const char *to_stem, const char *suffix)
{
    char *from = ftr_format("%s%s", from_stem, suffix), *to = ftr_format("%s%s", to_stem, suffix);
    bool moved = rename(from, to) == 0;
    free(from);
    free(to);
    return moved;
}

/* A name is taken for as long as its journal exists, so the journal moves last. */
bool ftr_files_move(const char *from_stem, const char *to_stem)
{
    bool had_yaml = move_file(from_stem, to_stem, FTR_YAML_SUFFIX);
    bool moved = move_file(from_stem, to_stem, FTR_JOURNAL_SUFFIX);
    if (had_yaml && !moved)
        move_file(to_stem, from_stem, FTR_YAML_SUFFIX);
    return moved;
}

static void forget_rank(const char *stem, const char *suffix)
{
    struct ftr_header none = {.rank = -1};
    size_t from = offsetof(struct ftr_header, rank), to = offsetof(struct ftr_header, pid);
    int descriptor = open_file(stem, suffix, O_WRONLY);
    if (descriptor < 0)
        return;
    ftr_write_at(descriptor, (char *)&none + from, to - from, from);
    ftr_write_at(descriptor, &none.rank_certainty, sizeof none.rank_certainty,
                 offsetof(struct ftr_header, rank_certainty));
    close(descriptor);
}

/* Where a line of YAML holds its item's rank, or 0. */
static size_t rank_position(const char *line)
{
    return strncmp(line, "- {rank: ", 9) == 0 ? 9 : strncmp(line, "  rank: ", 8) == 0 ? 8 : 0;
}

static void copy_without_rank(FILE *from, int to)
{
    struct ftr_text out = {0};
    char *line = NULL;
    size_t capacity = 0;
    bool written = true;
    while (written && getline(&line, &capacity, from) > 0) {
        size_t at = rank_position(line);
        if (at) {
            ftr_text_add(&out, line, at);
            ftr_text_put(&out, "-1");
            at += strspn(line + at, "-0123456789");
        }
        ftr_text_put(&out, line + at);
        if (out.size > 1 << 16) {
            written = ftr_write_quietly(to, out.data, out.size);
            out.size = 0;
        }
    }
    if (written)
        ftr_write_quietly(to, ftr_text_string(&out), out.size);
    free(line);
    ftr_text_free(&out);
}

/* A live process rewrites its own YAML when its rank changes. For a dead one that is done here, and
 * its progress is reset, so that completing the file later renders it anew. */
static void retag_yaml(const char *stem)
{
    char *path = ftr_format("%s" FTR_YAML_SUFFIX, stem);
    FILE *old = fopen(path, "re");
    int yaml = old && unlink(path) == 0 ? open_file(path, "", O_WRONLY | O_CREAT | O_EXCL) : -1;
    int journal = open_file(stem, FTR_JOURNAL_SUFFIX, O_WRONLY);
    if (yaml >= 0) {
        copy_without_rank(old, yaml);
        close(yaml);
    }
    if (journal >= 0) {
        struct ftr_progress none[2] = {0};
        ftr_write_at(journal, none, sizeof none, offsetof(struct ftr_header, progress));
        close(journal);
    }
    if (old)
        fclose(old);
    free(path);
}

bool ftr_files_take_rank_away(const char *run, const char *stem)
{
    struct ftr_header header;
    int descriptor;
    char *unranked_stem =
        ftr_files_read_header(stem, &header)
            ? ftr_files_reserve_unranked(run, header.host, header.pid, &descriptor)
            : NULL;
    if (!unranked_stem)
        return false;
    close(descriptor);
    char *journal = ftr_format("%s" FTR_JOURNAL_SUFFIX, stem);
    bool has_ended = ftr_life_at(journal) == FTR_LIFE_GONE;
    free(journal);
    bool moved = ftr_files_move(stem, unranked_stem);
    if (moved) {
        forget_rank(unranked_stem, FTR_JOURNAL_SUFFIX);
        if (has_ended)
            retag_yaml(unranked_stem);
        else if (*header.local_path)
            forget_rank(header.local_path, "");
    }
    free(unranked_stem);
    return moved;
}
