/* libFuzzer's target: reads any bytes as a journal, and renders all that the reader gives.
 *
 * So that mutations land on what matters, an input is packed: the header, then each chunk's used
 * bytes with no gaps. Checksums are set right unless they are 1, or nothing would get past them. */
#include "base/io.h"
#include "read/render/render.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static void unpack(int file, const uint8_t *data, size_t size)
{
    static union {
        struct ftr_chunk head;
        uint8_t bytes[FTR_CHUNK_MIN];
    } chunk;
    struct ftr_header header;
    memcpy(&header, data, sizeof header);
    header.header_size = sizeof header;
    header.chunk_size = sizeof chunk;
    header.local_path[0] = '\0';
    ftr_write_at(file, &header, sizeof header, 0);
    for (size_t at = sizeof header, slot = 0; size - at >= sizeof chunk.head; slot++) {
        size_t left = size - at < sizeof chunk ? size - at : sizeof chunk;
        memcpy(chunk.bytes, data + at, left);
        bool whole = chunk.head.used >= sizeof chunk.head && chunk.head.used <= left;
        size_t used = whole ? chunk.head.used : left;
        if (whole && chunk.head.checksum > 1)
            chunk.head.checksum = ftr_chunk_checksum(&chunk.head);
        ftr_write_at(file, chunk.bytes, used, sizeof header + slot * sizeof chunk);
        at += used;
    }
}

static void read_journal(const char *path, unsigned flags, enum ftr_syntax syntax)
{
    struct ftr_text text = {0};
    struct ftr_reader *reader = ftr_reader_open(path, flags, &text);
    for (int pass = 0; reader && pass < 2; pass++) {
        for (const struct ftr_item *item; (item = ftr_reader_next(reader));) {
            struct ftr_item *copy = ftr_item_copy(item);
            text.size = 0;
            ftr_render_item(&text, syntax, copy);
            if (text.data[text.size - 1] != '\n' || memchr(text.data, '\033', text.size))
                abort();
            free(copy);
        }
        ftr_reader_finish(reader);
    }
    ftr_reader_close(reader);
    ftr_text_free(&text);
}

/* Stands in for read/symbols/symbols.c, so that made-up module paths open no file. */
void ftr_symbols_resolve(struct ftr_location *location, bool exact, bool with_symbols)
{
    static struct ftr_line line = {"function", "file.c", 1};
    location->lines = &line;
    location->line_count = exact || with_symbols;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < sizeof(struct ftr_header))
        return 0;
    char path[64];
    int file = memfd_create("journal", MFD_CLOEXEC);
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    unpack(file, data, size);
    read_journal(path, size % 8, size % 16 < 8 ? FTR_YAML : FTR_JSON);
    close(file);
    return 0;
}
