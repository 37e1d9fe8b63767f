#include "read/render/complete.h"

#include "base/io.h"
#include "read/file/saved_lines.h"
#include "read/journal/state.h"
#include "read/render/render.h"
#include "read/render/yaml_file.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    TAIL_BUDGET = 32 << 20
};

struct output {
    struct ftr_yaml_file file;
    int descriptor, error;
};

static bool write_output(struct ftr_yaml_file *file, const void *bytes, size_t size,
                         uint64_t offset)
{
    struct output *output = (struct output *)file;
    bool done = bytes ? ftr_write_at(output->descriptor, bytes, size, offset)
                      : ftruncate(output->descriptor, (off_t)offset) == 0;
    if (!done && !output->error)
        output->error = errno;
    return done;
}

static void complete(struct output *output, struct ftr_reader *reader, bool tail_only)
{
    struct ftr_yaml_file *file = &output->file;
    struct stat status;
    /* Two processes may try at once. Where the lock fails, both write the same bytes. */
    flock(output->descriptor, LOCK_EX);
    if (ftr_yaml_file_is_stale(file, reader) || fstat(output->descriptor, &status) != 0 ||
        (uint64_t)status.st_size < file->progress.bytes)
        file->progress = (struct ftr_progress){0};
    ftr_shown_paths_load(&file->paths, reader, output->descriptor, file->progress);
    file->full = file->progress.bytes >= file->limit;
    if (file->progress.bytes)
        ftr_reader_seek(reader, file->progress.order);
    ftr_yaml_file_finish(file, reader, tail_only ? TAIL_BUDGET : UINT64_MAX);
    write_output(file, NULL, 0, file->progress.bytes);
}

/* Rendering the last events resolves the lines of their backtraces. */
static void save_lines(const char *journal_path)
{
    struct ftr_reader *reader = ftr_reader_open(journal_path, FTR_READ_TAIL, NULL);
    if (!reader)
        return;
    struct ftr_text unwanted = {0};
    for (const struct ftr_item *item; (item = ftr_reader_next(reader)); unwanted.size = 0)
        if (item->event)
            ftr_render_item(&unwanted, FTR_YAML, item);
    ftr_text_free(&unwanted);
    ftr_reader_resolve_sites(reader);
    ftr_lines_save(&reader->definitions);
    ftr_reader_close(reader);
}

bool ftr_complete_yaml(const char *journal_path, bool tail_only, struct ftr_text *problem)
{
    struct ftr_reader *reader = ftr_reader_open(journal_path, 0, problem);
    if (!reader)
        return false;
    const struct ftr_header *header = ftr_reader_header(reader);
    struct output output = {.file = {.write = write_output,
                                     .limit = header->max_yaml,
                                     .may_be_killed = tail_only,
                                     .progress = header->progress[header->progress_index]}};
    bool unfinished = header->state != FTR_STATE_ENDED || tail_only;
    if (header->max_yaml && output.file.progress.order != INT64_MAX) {
        char *path = ftr_path_beside(journal_path, FTR_YAML_SUFFIX);
        output.descriptor =
            open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
        if (output.descriptor < 0) {
            output.error = errno;
        } else {
            complete(&output, reader, tail_only);
            close(output.descriptor);
        }
        if (output.error && problem)
            ftr_text_printf(problem, "cannot write %s: %s", path, strerror(output.error));
        free(path);
    }
    ftr_reader_close(reader);
    if (unfinished)
        save_lines(journal_path);
    return !output.error;
}
