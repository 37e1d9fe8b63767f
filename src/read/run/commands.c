#include "read/run/commands.h"

#include "base/io.h"
#include "read/file/packed.h"
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each command has four strings that end in NUL: its numbers, launch, line and failed runs. */
enum {
    FIELDS = 4,
    LARGEST_FILE = 4 << 20,
};

static int open_commands(const char *run, int flags)
{
    char *path = ftr_format("%s/" FTR_COMMANDS_FILE, run);
    int descriptor = open(path, flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
    free(path);
    return descriptor;
}

static void add_command(struct ftr_launches *launches, char *fields[FIELDS])
{
    FTR_RESERVE(launches->items, launches->capacity, launches->count + 1);
    struct ftr_launched *command = &launches->items[launches->count++];
    char *at = fields[0];
    command->start_wall_ns = strtoll(at, &at, 10);
    command->status = (int)strtol(at, &at, 10);
    command->run_count = strtoul(at, &at, 10);
    command->ends_here = strtol(at, &at, 10);
    command->launch = fields[1];
    command->line = fields[2];
    command->failed_runs = fields[3];
}

static void load_commands(const char *run, struct ftr_text *text)
{
    struct stat status;
    char *path = ftr_format("%s/" FTR_COMMANDS_FILE, run);
    int descriptor = ftr_packed_load(path, LARGEST_FILE, text) ? -1 : open_commands(run, O_RDONLY);
    free(path);
    if (descriptor < 0)
        return;
    if (fstat(descriptor, &status) == 0) {
        size_t size = status.st_size < LARGEST_FILE ? (size_t)status.st_size : LARGEST_FILE;
        text->size = ftr_read_at(descriptor, ftr_text_room(text, size), size, 0);
    }
    close(descriptor);
}

struct ftr_launches ftr_launches_read(const char *run)
{
    struct ftr_launches launches = {0};
    struct ftr_text *text = &launches.text;
    load_commands(run, text);
    char *fields[FIELDS];
    for (size_t at = 0, start = 0, count = 0; at < text->size; at++) {
        if (text->data[at])
            continue;
        fields[count++ % FIELDS] = text->data + start;
        start = at + 1;
        if (count % FIELDS == 0)
            add_command(&launches, fields);
    }
    return launches;
}

void ftr_launched_encode(const struct ftr_launched *command, struct ftr_text *out)
{
    ftr_text_printf(out, "%" PRId64 " %d %zu %d%c%s%c%s%c%s%c", command->start_wall_ns,
                    command->status, command->run_count, command->ends_here, 0, command->launch, 0,
                    command->line, 0, command->failed_runs, 0);
}

bool ftr_launches_append(const char *run, const struct ftr_launched *command)
{
    struct ftr_text text = {0};
    ftr_launched_encode(command, &text);
    int descriptor = open_commands(run, O_WRONLY | O_CREAT | O_APPEND);
    bool written = descriptor >= 0 && write(descriptor, text.data, text.size) == (ssize_t)text.size;
    if (descriptor >= 0 && close(descriptor) != 0)
        written = false;
    ftr_text_free(&text);
    return written;
}

void ftr_launches_free(struct ftr_launches *launches)
{
    free(launches->items);
    ftr_text_free(&launches->text);
    *launches = (struct ftr_launches){0};
}

const struct ftr_launched *ftr_launches_failure(const struct ftr_launches *launches)
{
    for (size_t i = 0; i < launches->count; i++)
        if (launches->items[i].status && launches->items[i].ends_here)
            return &launches->items[i];
    return NULL;
}

void ftr_launched_describe(const struct ftr_launched *command, struct ftr_text *out)
{
    ftr_text_put(out, "`");
    ftr_text_printable(out, command->line, strlen(command->line));
    if (WIFSIGNALED(command->status))
        ftr_text_printf(out, "` was ended by signal %d (%s)", WTERMSIG(command->status),
                        strsignal(WTERMSIG(command->status)));
    else
        ftr_text_printf(out, "` exited with status %d", WEXITSTATUS(command->status));
}
