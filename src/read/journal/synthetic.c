#include "read/journal/synthetic.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

static void put_text(struct ftr_text *out, enum ftr_value_tag tag, const char *text)
{
    ftr_text_varint(out, tag);
    ftr_text_varint(out, strlen(text));
    ftr_text_put(out, text);
}

static void put_key_text(struct ftr_text *out, const char *key, enum ftr_value_tag tag,
                         const char *text)
{
    put_text(out, FTR_VALUE_NAME, key);
    put_text(out, tag, text);
}

static void put_key_int(struct ftr_text *out, const char *key, uint64_t number)
{
    put_text(out, FTR_VALUE_NAME, key);
    ftr_text_varint(out, FTR_VALUE_WORD);
    ftr_text_varint(out, FTR_CLASS_INT);
    ftr_text_varint(out, ftr_word_pack(number));
}

static struct ftr_value map_of(struct ftr_reader *reader, struct ftr_text *text)
{
    memset(ftr_text_room(text, FTR_VARINT_MAX), 0, FTR_VARINT_MAX);
    return (struct ftr_value){.tag = FTR_VALUE_MAP,
                              .at = (const uint8_t *)text->data,
                              .end = (const uint8_t *)text->data + text->size,
                              .definitions = &reader->definitions};
}

static struct ftr_item *finish(struct ftr_reader *reader, const char *name, int64_t t,
                               struct ftr_text *body)
{
    struct ftr_item *item = ftr_item_copy(&(struct ftr_item){.reader = reader,
                                                             .t = t,
                                                             .order = t,
                                                             .thread = -1,
                                                             .repeat = 1,
                                                             .event = name,
                                                             .body = map_of(reader, body)});
    ftr_text_free(body);
    return item;
}

struct ftr_item *ftr_dropped_event(struct ftr_reader *reader, int64_t t, const char *reason,
                                   uint64_t calls, const char *message)
{
    struct ftr_text body = {0};
    put_key_text(&body, "reason", FTR_VALUE_NAME, reason);
    if (calls)
        put_key_int(&body, "calls", calls);
    put_key_text(&body, "message", FTR_VALUE_STRING, message);
    return finish(reader, "dropped", t, &body);
}

static void put_wall_clock(struct ftr_text *out, int64_t wall_ns)
{
    time_t seconds = wall_ns / 1000000000;
    struct tm parts = {0};
    char text[64];
    gmtime_r(&seconds, &parts);
    size_t size = strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", &parts);
    snprintf(text + size, sizeof text - size, ".%09" PRId64 "Z", wall_ns % 1000000000);
    put_key_text(out, "time", FTR_VALUE_STRING, text);
}

struct fact {
    const uint8_t *start, *end;
    UT_hash_handle hh;
};

/* Each key stands where it first came, with its last value. */
static void put_facts(struct ftr_text *out, struct ftr_value facts)
{
    struct fact *table = NULL;
    struct fact *fact;
    struct ftr_value key;
    struct ftr_value value;
    for (const uint8_t *start = facts.at; ftr_value_next(&facts, &key, &value); start = facts.at) {
        unsigned size = (unsigned)(key.end - key.at);
        HASH_FIND(hh, table, key.at, size, fact);
        if (!fact) {
            fact = ftr_alloc(1, sizeof *fact);
            HASH_ADD_KEYPTR(hh, table, key.at, size, fact);
        }
        fact->start = start;
        fact->end = facts.at;
    }
    for (fact = table; fact; fact = fact->hh.next)
        ftr_text_add(out, fact->start, (size_t)(fact->end - fact->start));
    FTR_TABLE_FREE(table, free);
}

struct ftr_item *ftr_start_event(struct ftr_reader *reader)
{
    const struct ftr_header *header = &reader->source.header;
    struct ftr_text body = {0};
    put_key_int(&body, "format", 1); /* of the items, which have only gained keys */
    put_key_int(&body, "journal_format", header->format);
    put_key_text(&body, "host", FTR_VALUE_STRING, header->host);
    put_key_int(&body, "pid", header->pid);
    put_wall_clock(&body, header->first.wall_ns);
    if (header->local_path[0])
        put_key_text(&body, "local_journal", FTR_VALUE_STRING, header->local_path);
    put_facts(&body, map_of(reader, &reader->definitions.facts));
    return finish(reader, "start", 0, &body);
}

bool ftr_budget_lowers(const struct ftr_reader *reader, const char *file)
{
    struct ftr_value budget = ftr_value_get(reader->process.start, "budget");
    return ftr_value_get(budget, file).tag != FTR_VALUE_NULL;
}
