/* The whole tar stream goes into one temporary file, and each member is known by its place there.
 */
#include "pack/unpack.h"

#include "base/io.h"
#include "pack/expansion.h"
#include "pack/scratch.h"
#include "pack/variables.h"
#include "read/file/packed.h"
#include <archive.h>
#include <archive_entry.h>
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    BLOCK = 128 << 10,
    PAGE = 4096,
    LONGEST_PATH = 1024,
    MOST_VARIABLES = 64 << 20, /* bytes */
};

static const char TOO_LARGE[] = "it expands to far more than any pack of its size holds";

struct unpacking {
    const char *path;
    struct archive *stream; /* gives the tar stream as one entry, so that all of it is counted */
    int scratch, scratch_error;
    uint64_t size, most;
    char *name;
    const char *refusal;
    char block[BLOCK];
};

bool ftr_is_pack(const char *path)
{
    static const char zstd[] = {'\x28', '\xb5', '\x2f', '\xfd'};
    char start[sizeof zstd] = "";
    struct stat status;
    int descriptor = path && stat(path, &status) == 0 && S_ISREG(status.st_mode)
                         ? open(path, O_RDONLY | O_CLOEXEC)
                         : -1;
    if (descriptor < 0)
        return false;
    ftr_read_at(descriptor, start, sizeof start, 0);
    close(descriptor);
    return memcmp(start, zstd, sizeof zstd) == 0;
}

/* The unused part of a journal's slots becomes holes. */
static bool keep_block(struct unpacking *self, size_t size)
{
    static const char zeros[PAGE];
    for (size_t at = 0, from = 0; at <= size + PAGE; at += PAGE) {
        if (at < size && memcmp(self->block + at, zeros, MIN(PAGE, size - at)) != 0)
            continue;
        if (from < MIN(at, size) && !ftr_write_at(self->scratch, self->block + from,
                                                  MIN(at, size) - from, self->size + from))
            return false;
        from = at + PAGE;
    }
    return true;
}

static la_ssize_t next_block(struct archive *tar, void *context, const void **block)
{
    (void)tar;
    struct unpacking *self = context;
    la_ssize_t size = archive_read_data(self->stream, self->block, sizeof self->block);
    if (size <= 0)
        return size;
    if (self->size + (uint64_t)size > self->most) {
        self->refusal = TOO_LARGE;
        return ARCHIVE_FATAL;
    }
    if (!keep_block(self, (size_t)size)) {
        self->scratch_error = errno;
        return ARCHIVE_FATAL;
    }
    self->size += (uint64_t)size;
    *block = self->block;
    return size;
}

static bool is_safe_path(const char *path)
{
    if (!path || *path == '/' || strlen(path) > LONGEST_PATH)
        return false;
    for (const char *at = path; *at; at++)
        if (iscntrl((unsigned char)*at) ||
            ((at == path || at[-1] == '/') && strncmp(at, "..", 2) == 0 && strchr("/", at[2])))
            return false;
    return true;
}

/* Returns why the member is refused, or NULL. */
static const char *add_member(struct unpacking *self, struct archive_entry *entry, uint64_t offset)
{
    const char *path = archive_entry_pathname(entry);
    uint64_t size = (uint64_t)archive_entry_size(entry);
    mode_t type = archive_entry_filetype(entry);
    if (!is_safe_path(path))
        return "it holds a path that leads outside it, or that cannot be printed";
    if (archive_entry_hardlink(entry) || (type != AE_IFREG && type != AE_IFDIR))
        return "it holds a link or a special file";
    if (size > self->most - offset)
        return TOO_LARGE;
    if (archive_entry_sparse_count(entry))
        return "it holds a sparse file";
    if (type == AE_IFDIR)
        return NULL;
    size_t top = strcspn(path, "/");
    if (!self->name)
        self->name = ftr_copy(path, top);
    if (!path[top] || strlen(self->name) != top || strncmp(path, self->name, top) != 0)
        return "its files are not in one run's folder";
    ftr_packed_add(ftr_format("%s%s", self->path, path + top), self->scratch, offset, size);
    return NULL;
}

static bool read_members(struct unpacking *self)
{
    struct archive *tar = archive_read_new();
    struct archive_entry *entry;
    archive_read_support_format_tar(tar);
    int result = archive_read_open(tar, self, NULL, next_block, NULL);
    while (result == ARCHIVE_OK && !self->refusal &&
           (result = archive_read_next_header(tar, &entry)) == ARCHIVE_OK)
        self->refusal = add_member(self, entry, (uint64_t)archive_filter_bytes(tar, 0));
    archive_read_free(tar);
    return result == ARCHIVE_EOF;
}

/* The filter is fixed, since a guessed one could be a chain of them, or a program. */
static void expand(struct unpacking *self)
{
    struct archive_entry *entry;
    self->stream = archive_read_new();
    archive_read_support_format_raw(self->stream);
    bool whole = archive_read_append_filter(self->stream, ARCHIVE_FILTER_ZSTD) == ARCHIVE_OK &&
                 archive_read_open_filename(self->stream, self->path, BLOCK) == ARCHIVE_OK &&
                 archive_read_next_header(self->stream, &entry) == ARCHIVE_OK && read_members(self);
    archive_read_free(self->stream);
    if (whole && ftruncate(self->scratch, (off_t)self->size) != 0)
        self->scratch_error = errno;
    if (!whole && !self->refusal)
        self->refusal = "it is cut off or damaged, or `fitrace pack` did not make it";
}

static void load_variables(const char *pack)
{
    struct ftr_text bytes = {0};
    char *path = ftr_format("%s/" FTR_VARIABLES_FILE, pack);
    if (ftr_packed_load(path, MOST_VARIABLES, &bytes))
        ftr_kept_variables_decode(&bytes);
    ftr_text_free(&bytes);
    free(path);
}

struct ftr_run *ftr_pack_open(const char *path, bool or_failure, struct ftr_text *problem)
{
    struct stat status = {0};
    struct ftr_run *run = NULL;
    struct unpacking *self = ftr_alloc(1, sizeof *self);
    char *real = realpath(path, NULL);
    self->path = real ? real : path;
    stat(path, &status);
    self->most = ftr_most_expanded((uint64_t)status.st_size);
    self->scratch = ftr_scratch_file();
    if (self->scratch < 0)
        self->scratch_error = errno;
    else
        expand(self);
    if (self->scratch_error)
        ftr_scratch_file_explain(self->scratch_error, problem);
    else if (self->refusal)
        ftr_text_printf(problem, "cannot read the pack %s: %s", path, self->refusal);
    else
        run = ftr_run_open_packed(self->path, self->name ? self->name : "", or_failure, problem);
    if (run)
        load_variables(run->path);
    free(self->name);
    free(self);
    free(real);
    return run;
}
