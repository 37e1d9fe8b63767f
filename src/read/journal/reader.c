#include "read/journal/reader.h"

#include "read/file/saved_lines.h"
#include "read/journal/decoder.h"
#include "read/journal/streams.h"
#include "read/journal/synthetic.h"
#include <stdlib.h>

static void describe_process(struct ftr_reader *reader)
{
    const struct ftr_header *header = &reader->source.header;
    if (!reader->start || reader->start_facts != reader->definitions.fact_records) {
        reader->start = ftr_definitions_own(&reader->definitions, ftr_start_event(reader));
        reader->start_facts = reader->definitions.fact_records;
    }
    int64_t heartbeat = ftr_reader_time(reader, header->latest[header->latest_index].ticks);
    reader->process = (struct ftr_process){
        .host = header->host,
        .rank = header->rank,
        .world = header->world,
        .world_size = header->world_size,
        .pid = (int)(header->pid & INT32_MAX),
        .state = header->state,
        .start_wall_ns = header->first.wall_ns,
        .last_seen = heartbeat > reader->process.last_seen ? heartbeat : reader->process.last_seen,
        .start = reader->start->body};
}

static struct ftr_reader *open_reader(struct ftr_reader model, struct ftr_text *problem)
{
    struct ftr_reader *reader = ftr_copy(&model, sizeof model);
    reader->source.path = ftr_strdup(model.source.path);
    reader->definitions.window.source = &reader->source;
    reader->closing = ftr_decoder_new(reader, FTR_DEFINITION_STREAM);
    if (!ftr_source_open(&reader->source, problem)) {
        ftr_reader_close(reader);
        return NULL;
    }
    if (!ftr_window_enter(&reader->definitions.window, 0))
        reader->definitions.damaged = !(reader->flags & FTR_READ_FOLLOW);
    ftr_definitions_update(&reader->definitions);
    if (!reader->source.descriptor)
        ftr_lines_load(&reader->definitions);
    describe_process(reader);
    return reader;
}

struct ftr_reader *ftr_reader_open(const char *path, unsigned flags, struct ftr_text *problem)
{
    return open_reader((struct ftr_reader){.source.path = (char *)path, .flags = flags}, problem);
}

struct ftr_reader *ftr_reader_open_known(const char *path, int pid, struct ftr_anchor first,
                                         unsigned flags, struct ftr_text *problem)
{
    struct ftr_source source = {.path = (char *)path,
                                .header = {.pid = (uint32_t)pid, .first = first}};
    return open_reader((struct ftr_reader){.source = source, .flags = flags}, problem);
}

struct ftr_reader *ftr_reader_open_own(int (*descriptor)(void), unsigned flags,
                                       void (*keep_lines)(const void *definition, size_t size))
{
    return open_reader((struct ftr_reader){.source.path = "",
                                           .flags = flags,
                                           .source.descriptor = descriptor,
                                           .keep_lines = keep_lines},
                       NULL);
}

struct ftr_reader *ftr_reader_reopen(const struct ftr_reader *reader, unsigned flags)
{
    return open_reader((struct ftr_reader){.source.path = reader->source.path,
                                           .flags = flags,
                                           .source.descriptor = reader->source.descriptor,
                                           .keep_lines = reader->keep_lines},
                       NULL);
}

void ftr_reader_close(struct ftr_reader *reader)
{
    if (!reader)
        return;
    for (size_t i = 0; i < reader->decoder_count; i++)
        ftr_decoder_free(reader->decoders[i]);
    free(reader->decoders);
    ftr_decoder_free(reader->closing);
    if (reader->render_cache)
        reader->free_render_cache(reader->render_cache);
    ftr_definitions_free(&reader->definitions);
    ftr_pointers_empty(&reader->opening);
    free(reader->opening.all);
    free(reader->end);
    free(reader->source.path);
    free(reader);
}

void ftr_reader_refresh(struct ftr_reader *reader)
{
    ftr_source_refresh(&reader->source);
    ftr_definitions_update(&reader->definitions);
    describe_process(reader);
    if (reader->started && reader->source.header.streams != reader->known_streams)
        ftr_streams_find(reader);
    for (size_t i = 0; i < reader->decoder_count; i++)
        reader->decoders[i]->idle = false;
}

void ftr_reader_finish(struct ftr_reader *reader)
{
    ftr_reader_refresh(reader);
    reader->flags &= ~(unsigned)FTR_READ_FOLLOW;
}

void ftr_reader_seek(struct ftr_reader *reader, int64_t order)
{
    reader->seek_order = order;
}

const struct ftr_item *ftr_reader_next(struct ftr_reader *reader)
{
    return ftr_reader_next_before(reader, INT64_MAX);
}

const struct ftr_module *ftr_reader_module(const struct ftr_reader *reader, uint64_t number)
{
    return ftr_definitions_get(&reader->definitions, FTR_DEFINE_MODULE, number);
}

const struct ftr_process *ftr_reader_process(const struct ftr_reader *reader)
{
    return &reader->process;
}

const struct ftr_header *ftr_reader_header(const struct ftr_reader *reader)
{
    return &reader->source.header;
}

uint64_t ftr_reader_chunks_begun(const struct ftr_reader *reader)
{
    uint64_t chunks = reader->definitions.window.head.sequence;
    for (size_t i = 0; i < reader->decoder_count; i++)
        chunks += reader->decoders[i]->chunks;
    return chunks;
}

uint64_t ftr_reader_fact_records(const struct ftr_reader *reader)
{
    return reader->definitions.fact_records;
}

int64_t ftr_reader_time(const struct ftr_reader *reader, uint64_t ticks)
{
    return ftr_time_of(&reader->source.header, ticks);
}

int64_t ftr_reader_duration(const struct ftr_reader *reader, uint64_t ticks)
{
    return ftr_duration_of(&reader->source.header, ticks);
}

int64_t ftr_reader_wall_ns(const struct ftr_reader *reader, int64_t t)
{
    const struct ftr_header *header = &reader->source.header;
    return header->first.wall_ns + t + (int64_t)((double)t * ftr_drift_of(header));
}
