#include "read/file/packed.h"

#include "base/io.h"
#include <stdlib.h>
#include <sys/param.h>

static struct ftr_packed_file *files;

void ftr_packed_add(char *path, int descriptor, uint64_t offset, uint64_t size)
{
    if (ftr_packed_find(path)) {
        free(path);
        return;
    }
    struct ftr_packed_file *file = ftr_alloc(1, sizeof *file);
    *file = (struct ftr_packed_file){path, descriptor, offset, .size = size};
    HASH_ADD_KEYPTR(hh, files, path, strlen(path), file);
}

const struct ftr_packed_file *ftr_packed_first(void)
{
    return files;
}

const struct ftr_packed_file *ftr_packed_find(const char *path)
{
    struct ftr_packed_file *file;
    HASH_FIND_STR(files, path, file);
    return file;
}

size_t ftr_packed_read(const struct ftr_packed_file *file, void *bytes, size_t size,
                       uint64_t offset)
{
    if (offset >= file->size)
        return 0;
    return ftr_read_at(file->descriptor, bytes, MIN(size, file->size - offset),
                       file->offset + offset);
}

bool ftr_packed_load(const char *path, size_t most, struct ftr_text *out)
{
    const struct ftr_packed_file *file = ftr_packed_find(path);
    if (!file)
        return false;
    size_t size = MIN(most, file->size);
    out->size += ftr_packed_read(file, ftr_text_room(out, size), size, 0);
    return true;
}
