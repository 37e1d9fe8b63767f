#include "pack/records.h"

#include "base/io.h"
#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>

/* One record of the original. */
struct record {
    uint64_t kind;
    const uint8_t *start, *end;
    const uint8_t *head_end, *tail; /* around its values, or a fold's padding */
    bool has_values;
    uint64_t coded; /* where its values are */
    struct ftr_values_owner owner;
};

struct open_calls {
    const struct ftr_function *functions[FTR_MAX_DEPTH];
    size_t depth;
};

static const uint8_t *skip_words(const uint8_t *at, unsigned count)
{
    uint32_t mask;
    memcpy(&mask, at, sizeof mask);
    at += (count + 7) / 8;
    for (mask &= (1U << count) - 1; mask; mask &= mask - 1)
        ftr_varint_get(&at);
    return at;
}

/* Moves past the words of an entry or an exit. NULL if the record cannot be right. */
static const uint8_t *parse_call(struct record *record, const uint8_t *at,
                                 struct ftr_reader *reader, struct open_calls *open)
{
    bool is_exit = record->kind < FTR_RECORD_ENTER;
    const struct ftr_function *function;
    if (is_exit) {
        function = open->depth ? open->functions[--open->depth] : NULL;
    } else {
        function = open->depth < FTR_MAX_DEPTH
                       ? ftr_reader_site_function(reader, record->kind - FTR_RECORD_ENTER)
                       : NULL;
        if (function)
            open->functions[open->depth++] = function;
    }
    if (!function)
        return NULL;
    record->owner = (struct ftr_values_owner){function, .is_exit = is_exit};
    record->has_values = function->traits & (is_exit ? FTR_EXIT_VALUES : FTR_ENTRY_VALUES);
    return skip_words(at, is_exit ? function->exit_words : function->entry_words);
}

static bool parse(struct record *record, const uint8_t *chunk, struct ftr_reader *reader,
                  struct open_calls *open)
{
    const uint8_t *at = record->start;
    uint64_t kind = record->kind = ftr_varint_get(&at);
    if (kind > FTR_RECORD_ENTER || kind == FTR_RECORD_EXIT || kind == FTR_RECORD_EXIT_FRUITLESS) {
        at = parse_call(record, at, reader, open);
    } else if (kind == FTR_RECORD_FOLD) {
        ftr_varint_get(&at);
        record->head_end = at;
        record->tail = at + -(size_t)(at - chunk) % 8;
        record->end = record->tail + sizeof(struct ftr_fold_cell);
        return true;
    } else if (kind == FTR_RECORD_ABANDON && open->depth) {
        open->depth--;
    } else if (kind < FTR_RECORD_RELEASE || kind > FTR_RECORD_RESTATED) {
        return false;
    } else {
        record->has_values = record->owner.is_event = kind >= FTR_RECORD_PART;
    }
    if (!at)
        return false;
    record->head_end = at;
    record->coded = record->has_values ? ftr_varint_get(&at) : 0;
    bool is_inline = !(record->coded & 1);
    if (is_inline ? record->coded / 2 > FTR_INLINE_MAX : kind == FTR_RECORD_PART)
        return false;
    at += is_inline ? record->coded / 2 : 0;
    record->tail = at;
    if (kind != FTR_RECORD_PART)
        ftr_varint_get(&at);
    record->end = at;
    return true;
}

static void write_spool(struct ftr_record_copier *self, const void *bytes, size_t size,
                        uint64_t offset)
{
    if (!self->error && !ftr_write_at(self->spool, bytes, size, offset))
        self->error = errno;
}

static void add_blank(struct ftr_record_copier *self, size_t size)
{
    ftr_text_varint(&self->chunk, FTR_RECORD_PART);
    ftr_text_varint(&self->chunk, 2 * size);
    FTR_RESERVE(self->blanks, self->blank_capacity, self->blank_count + 1);
    self->blanks[self->blank_count++] =
        (struct ftr_blank){self->spool_size + self->chunk.size, size};
    memset(ftr_text_room(&self->chunk, size), 0, size);
    self->chunk.size += size;
}

void ftr_records_forget_parts(struct ftr_record_copier *self)
{
    self->parts.size = self->blank_count = 0;
}

/* Values that have shrunk are padded with a tag that ends them, and those that have grown get more
 * parts. */
static void fill_blanks(struct ftr_record_copier *self)
{
    struct ftr_text *values = &self->values;
    while (values->size < self->parts.size)
        ftr_text_varint(values, FTR_VALUE_END);
    for (size_t at = self->parts.size; at < values->size; at += FTR_INLINE_MAX)
        add_blank(self, MIN(FTR_INLINE_MAX, values->size - at));
    const char *from = values->data;
    for (size_t i = 0; i < self->blank_count; from += self->blanks[i++].size) {
        struct ftr_blank blank = self->blanks[i];
        if (blank.offset >= self->spool_size)
            memcpy(self->chunk.data + (blank.offset - self->spool_size), from, blank.size);
        else
            write_spool(self, from, blank.size, blank.offset);
    }
    ftr_records_forget_parts(self);
}

/* Leaves the copy in `values`, adds the parts that it needs, and returns where it is. */
static uint64_t copy_values(struct ftr_record_copier *self, const struct record *record)
{
    const uint64_t missing = 1;
    size_t size = record->coded / 2;
    self->values.size = 0;
    if (record->coded == missing)
        return missing;
    if (!(record->coded & 1)) {
        ftr_values_copy(self->copier, record->owner, record->tail - size, size, &self->values);
        if (self->values.size <= FTR_INLINE_MAX)
            return 2 * self->values.size;
        if (self->parts.size) /* an open call is repeated between the parts of another record */
            return missing;
    } else if (size == self->parts.size) {
        memset(ftr_text_room(&self->parts, FTR_VARINT_MAX), 0, FTR_VARINT_MAX);
        ftr_values_copy(self->copier, record->owner, (const uint8_t *)self->parts.data, size,
                        &self->values);
    } else {
        ftr_records_forget_parts(self);
        return record->coded;
    }
    fill_blanks(self);
    return 2 * self->values.size + 1;
}

static void copy_record(struct ftr_record_copier *self, const struct record *record)
{
    struct ftr_text *chunk = &self->chunk;
    if (record->kind == FTR_RECORD_PART) {
        ftr_text_add(&self->parts, record->tail - record->coded / 2, record->coded / 2);
        add_blank(self, record->coded / 2);
        return;
    }
    uint64_t coded = record->has_values ? copy_values(self, record) : 0;
    ftr_text_add(chunk, record->start, (size_t)(record->head_end - record->start));
    if (record->has_values) {
        ftr_text_varint(chunk, coded);
        ftr_text_add(chunk, self->values.data, coded & 1 ? 0 : coded / 2);
    }
    while (record->kind == FTR_RECORD_FOLD && chunk->size % 8)
        ftr_text_varint(chunk, 0);
    ftr_text_add(chunk, record->tail, (size_t)(record->end - record->tail));
}

size_t ftr_records_copy(struct ftr_record_copier *self, const uint8_t *bytes, size_t size,
                        bool is_whole)
{
    struct open_calls open = {0};
    const uint8_t *at = bytes + sizeof(struct ftr_chunk), *end = bytes + size;
    self->chunk.size = 0;
    ftr_text_add(&self->chunk, bytes, sizeof(struct ftr_chunk));
    while (at < end) {
        struct record record = {.start = at};
        if (!parse(&record, bytes, self->copier->reader, &open) || record.end > end)
            break;
        copy_record(self, &record);
        at = record.end;
    }
    if (at < end || !is_whole)
        ftr_text_varint(&self->chunk, 0); /* no record begins so */
    write_spool(self, self->chunk.data, self->chunk.size, self->spool_size);
    self->spool_size += self->chunk.size;
    return self->chunk.size;
}

void ftr_record_copier_free(struct ftr_record_copier *self)
{
    ftr_text_free(&self->chunk);
    ftr_text_free(&self->values);
    ftr_text_free(&self->parts);
    free(self->blanks);
}
