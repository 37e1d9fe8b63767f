#include "read/file/saved_lines.h"

#include "base/io.h"
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LONGEST_FILE = 16 << 20
};

void ftr_lines_load(struct ftr_definitions *definitions)
{
    const struct ftr_source *source = definitions->window.source;
    char *path = ftr_path_beside(source->path, FTR_LINES_SUFFIX);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    free(path);
    if (descriptor < 0)
        return;
    const struct ftr_anchor *own = &source->header.first;
    off_t size = lseek(descriptor, 0, SEEK_END);
    if (size >= (off_t)sizeof *own && size <= LONGEST_FILE) {
        uint8_t *bytes = ftr_alloc(1, (size_t)size + FTR_VARINT_MAX);
        size_t got = ftr_read_at(descriptor, bytes, (size_t)size, 0);
        if (got >= sizeof *own && memcmp(bytes, own, sizeof *own) == 0)
            ftr_definitions_add_lines(definitions, bytes + sizeof *own, bytes + got);
        free(bytes);
    }
    close(descriptor);
}

/* A new file, since the name may be a link to one of the user's. */
static void replace_file(const char *path, const struct ftr_text *text)
{
    unlink(path);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor >= 0) {
        ftr_write_at(descriptor, text->data, text->size, 0);
        close(descriptor);
    }
}

void ftr_lines_save(const struct ftr_definitions *definitions)
{
    const struct ftr_source *source = definitions->window.source;
    struct ftr_text text = {0};
    ftr_text_add(&text, &source->header.first, sizeof source->header.first);
    for (const struct ftr_known_location *known = definitions->locations; known;
         known = known->hh.next)
        if (!known->in_journal)
            ftr_location_encode(&text, known);
    char *path = ftr_path_beside(source->path, FTR_LINES_SUFFIX);
    if (text.size > sizeof source->header.first)
        replace_file(path, &text);
    free(path);
    ftr_text_free(&text);
}
