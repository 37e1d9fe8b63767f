#include "journal.h"

#include "descriptors.h"
#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    HEADER_SIZE = 4096
};

/* Any definition. Only a site has words: those of its last call on each thread. */
struct site {
    uint32_t number;
    uint64_t words[JOURNAL_THREADS][2][FTR_MAX_WORDS];
};

struct word {
    const struct ftr_type *type; /* NULL if the text is no word */
    uint64_t value;
};

static void put_string(struct ftr_text *out, const char *string)
{
    ftr_text_varint(out, string ? strlen(string) : 0);
    ftr_text_put(out, string ? string : "");
}

static void put_definition(struct journal *journal, enum ftr_definition kind,
                           const struct ftr_text *body)
{
    ftr_text_varint(&journal->definitions, kind);
    ftr_text_varint(&journal->definitions, body->size);
    ftr_text_add(&journal->definitions, body->data, body->size);
}

/* Writes the definition unless the journal has it, and frees `body`. */
static struct site *define(struct journal *journal, enum ftr_definition kind, struct ftr_text *body)
{
    uint64_t key = ftr_hash(kind, ftr_text_string(body), body->size);
    struct site *defined = ftr_intmap_obtain(&journal->defined, key, sizeof *defined);
    if (!defined->number) {
        defined->number =
            ++journal->counts[kind] + (kind == FTR_DEFINE_TYPE) * (FTR_FIRST_TYPE - 1);
        put_definition(journal, kind, body);
    }
    ftr_text_free(body);
    return defined;
}

static uint32_t define_type(struct journal *journal, const struct ftr_type *type);

static void put_fields(struct journal *journal, struct ftr_text *out,
                       const struct ftr_field *fields, size_t count)
{
    ftr_text_varint(out, count);
    for (size_t index = 0; index < count; index++) {
        put_string(out, fields[index].name);
        ftr_text_varint(out, fields[index].type ? define_type(journal, fields[index].type) : 0);
        ftr_text_varint(out, fields[index].flags);
        put_string(out, fields[index].use);
    }
}

static uint32_t define_type(struct journal *journal, const struct ftr_type *type)
{
    if (type->number)
        return type->number;
    struct ftr_text body = {0};
    ftr_text_varint(&body, type->class);
    put_string(&body, type->name);
    ftr_text_varint(&body, type->constant_count);
    for (size_t index = 0; index < type->constant_count; index++) {
        put_string(&body, type->constants[index].name);
        ftr_text_varint(&body, ftr_zigzag(type->constants[index].value));
    }
    put_fields(journal, &body, type->fields, type->field_count);
    return define(journal, FTR_DEFINE_TYPE, &body)->number;
}

/* The code word for FILE:LINE, or for LIBRARY:FUNCTION, which has no line. */
static uint64_t define_code(struct journal *journal, const char *place)
{
    struct words parts = split(place, ':');
    assert_int_equal(parts.count, 2);
    bool has_line = isdigit(*parts.all[1]);
    struct ftr_text module = {0}, lines = {0};
    put_string(&module, text_of("/no/such/folder/%s", has_line ? "app" : parts.all[0]));
    ftr_text_add(&module, "\0\0\0", 3); /* no build id, size or time */
    uint64_t code = (uint64_t)define(journal, FTR_DEFINE_MODULE, &module)->number
                        << FTR_CODE_MODULE_SHIFT |
                    (uint32_t)ftr_hash(0, place, strlen(place));
    ftr_text_varint(&lines, code);
    ftr_text_varint(&lines, 1);
    put_string(&lines, has_line ? NULL : parts.all[1]);
    put_string(&lines, has_line ? parts.all[0] : NULL);
    ftr_text_varint(&lines, strtoull(parts.all[1], NULL, 10));
    define(journal, FTR_DEFINE_LINES, &lines);
    return code;
}

static struct site *define_site(struct journal *journal, const struct ftr_function *function,
                                const char *place)
{
    struct ftr_text body = {0}, site = {0};
    put_string(&body, function->name);
    put_string(&body, function->roles);
    ftr_text_varint(&body, function->traits);
    put_fields(journal, &body, function->fields, function->field_count);
    ftr_text_varint(&site, define(journal, FTR_DEFINE_FUNCTION, &body)->number);
    ftr_text_varint(&site, define_code(journal, place));
    ftr_text_varint(&site, 0);
    return define(journal, FTR_DEFINE_SITE, &site);
}

/* The last call that was made on that line. */
static struct site *site_at(struct journal *journal, const char *place)
{
    return ftr_intmap_obtain(&journal->defined, ftr_hash(0, place, strlen(place)),
                             sizeof(struct site));
}

/* A constant, several joined by |, or a handle such as comm1. */
static bool parse_as(const struct ftr_type *type, const char *text, uint64_t *value)
{
    size_t size = strlen(type->name);
    if (type->class == FTR_CLASS_HANDLE && !strncmp(text, type->name, size) &&
        isdigit(text[size])) {
        *value = strtoull(text + size, NULL, 10);
        return true;
    }
    if (!strchr(text, '|'))
        return ftr_constant_value(type, text, value);
    struct words names = split(text, '|');
    *value = 0;
    for (uint64_t flag; names.count && ftr_constant_value(type, names.all[names.count - 1], &flag);
         names.count--)
        *value |= flag;
    return !names.count;
}

/* `type` is that of the field, or NULL if only the text can tell. */
static struct word parse_word(struct journal *journal, const struct ftr_type *type,
                              const char *text)
{
    char *end;
    uint64_t value = strtoull(text, &end, 0);
    if (!strcmp(text, "null"))
        return (struct word){type ?: FTR_TYPE(INT), FTR_ABSENT};
    if (!*end)
        return (struct word){type ?: strchr(text, 'x') ? FTR_TYPE(HEX) : FTR_TYPE(INT), value};
    if (!strcmp(text, "true") || !strcmp(text, "false"))
        return (struct word){type ?: FTR_TYPE(BOOL), *text == 't'};
    if (*text == '<') {
        struct ftr_text label = {0};
        ftr_text_add(&label, text + 1, strlen(text) - 2);
        return (struct word){FTR_TYPE(LABEL), define(journal, FTR_DEFINE_LABEL, &label)->number};
    }
    if (strchr("'([{", *text))
        return (struct word){0};
    if (type == FTR_TYPE(CODE))
        return (struct word){type, define_code(journal, text)};
    if (strchr(text, ':')) {
        if (!site_at(journal, text)->number)
            fail_msg("this rank has made no call at %s", text);
        return (struct word){FTR_TYPE(SITE), site_at(journal, text)->number};
    }
    if (type)
        return (struct word){parse_as(type, text, &value) ? type : NULL, value};
    const struct ftr_type *const *each = known_types;
    while (*each && !parse_as(*each, text, &value))
        each++;
    return (struct word){*each, value};
}

/* Adds the packed words of an array's element, and returns its type's number; 0 if it is no word or
 * struct. */
static uint32_t put_element(struct journal *journal, struct ftr_text *out,
                            const struct ftr_type *type, const char *text)
{
    struct words members = *text == '(' ? split_inside(text) : (struct words){{text}, 1};
    struct ftr_field fields[FTR_MAX_WORDS];
    assert_in_range(members.count, 1, FTR_MAX_WORDS);
    for (size_t index = 0; index < members.count; index++) {
        struct word word = parse_word(journal, type, value_of(members.all[index]));
        if (!word.type)
            return 0;
        ftr_text_varint(out, ftr_word_pack(word.value));
        fields[index] = (struct ftr_field){.name = key_of(members.all[index]) ?: "member",
                                           .type = (struct ftr_type *)word.type};
    }
    const struct ftr_type structure = {.name = "struct",
                                       .class = FTR_CLASS_STRUCT,
                                       .fields = fields,
                                       .field_count = (uint32_t)members.count};
    return define_type(journal, *text == '(' ? &structure : fields[0].type);
}

/* The first element gives the array its type. False if one is no word or struct. */
static bool put_array(struct journal *journal, struct ftr_text *out, const struct ftr_type *type,
                      const struct words *elements)
{
    struct ftr_text packed = {0};
    uint32_t number = FTR_CLASS_INT;
    for (size_t index = 0; number && index < elements->count; index++) {
        uint32_t own = put_element(journal, &packed, type, elements->all[index]);
        number = index && own ? number : own;
    }
    if (number) {
        ftr_text_varint(out, FTR_VALUE_ARRAY);
        ftr_text_varint(out, number);
        ftr_text_varint(out, elements->count);
        ftr_text_add(out, packed.data, packed.size);
    }
    ftr_text_free(&packed);
    return number;
}

static void put_text(struct ftr_text *out, enum ftr_value_tag tag, const char *text)
{
    ftr_text_varint(out, tag);
    put_string(out, text);
}

static void put_values(struct journal *journal, struct ftr_text *out, const struct words *words,
                       size_t first);

static void put_value(struct journal *journal, struct ftr_text *out, const char *key,
                      const char *text)
{
    const struct ftr_type *type = key && !strcmp(key, "backtrace") ? FTR_TYPE(CODE) : NULL;
    struct ftr_text packed = {0};
    uint32_t number;
    if (*text == '[' || *text == '{') {
        struct words elements = split_inside(text);
        if (*text == '[' && put_array(journal, out, type, &elements))
            return;
        ftr_text_varint(out, *text == '[' ? FTR_VALUE_LIST : FTR_VALUE_MAP);
        put_values(journal, out, &elements, 0);
        ftr_text_varint(out, FTR_VALUE_END);
    } else if (*text == '\'') {
        put_text(out, FTR_VALUE_STRING, text_of("%.*s", (int)strlen(text) - 2, text + 1));
    } else if ((number = put_element(journal, &packed, type, text))) {
        ftr_text_varint(out, *text == '(' ? FTR_VALUE_STRUCT : FTR_VALUE_WORD);
        ftr_text_varint(out, number);
        ftr_text_add(out, packed.data, packed.size);
    } else {
        put_text(out, FTR_VALUE_NAME, text);
    }
    ftr_text_free(&packed);
}

static void put_values(struct journal *journal, struct ftr_text *out, const struct words *words,
                       size_t first)
{
    for (size_t index = first; index < words->count; index++) {
        const char *key = key_of(words->all[index]);
        if (key)
            put_text(out, FTR_VALUE_NAME, key);
        put_value(journal, out, key, value_of(words->all[index]));
    }
}

/* Adds the values of a record, and frees them. */
static void put_sized(struct ftr_text *out, struct ftr_text *values)
{
    assert_true(values->size <= FTR_INLINE_MAX);
    ftr_text_varint(out, 2 * values->size);
    ftr_text_add(out, values->data, values->size);
    ftr_text_free(values);
}

static void put_note(struct stream *stream, enum ftr_record record, uint64_t number)
{
    ftr_text_varint(&stream->records, record);
    ftr_text_varint(&stream->records, number);
}

static struct stream *stream_of(struct journal *journal, unsigned thread)
{
    assert_true(thread < JOURNAL_THREADS);
    struct stream *stream = &journal->streams[thread];
    if (!stream->records.size)
        put_note(stream, FTR_RECORD_THREAD, thread + 1);
    return stream;
}

static void release_polls(struct stream *stream, uint64_t ticks)
{
    if (stream->held)
        put_note(stream, FTR_RECORD_RELEASE, ftr_zigzag(ticks - stream->ticks));
    stream->held = 0;
}

const char *field_value(const struct call *call, const struct ftr_field *field)
{
    const char *value = lookup(&call->words, field->name, NULL);
    struct words uses = split(field->use ?: "", ' ');
    while (!value && uses.count)
        value = lookup(&call->words, uses.all[--uses.count], NULL);
    return value;
}

/* Adds the words and the values of a call's entry, or of its exit. */
static void put_phase(struct journal *journal, const struct call *call, bool at_exit)
{
    const struct ftr_function *function = call->function;
    struct ftr_text *out = &journal->streams[call->thread].records, values = {0};
    uint64_t *last = call->site->words[call->thread][at_exit];
    unsigned count = at_exit ? function->exit_words : function->entry_words;
    uint32_t all_differ = UINT32_MAX;
    ftr_text_add(out, &all_differ, (count + 7) / 8);
    for (size_t index = 0; index < function->field_count; index++) {
        const struct ftr_field *field = &function->fields[index];
        const char *text = field_value(call, field) ?: "null";
        if ((field->flags & FTR_FIELD_EXIT) != at_exit)
            continue;
        if (!field->type) {
            put_value(journal, &values, NULL, text);
            continue;
        }
        struct word word = parse_word(journal, field->type, text);
        if (!word.type)
            fail_msg("%s cannot have %s=%s", function->name, field->name, text);
        ftr_text_varint(out, ftr_zigzag(word.value - *last));
        *last++ = word.value;
    }
    if (function->traits & (at_exit ? FTR_EXIT_VALUES : FTR_ENTRY_VALUES))
        put_sized(out, &values);
}

void journal_enter(struct journal *journal, struct call *call)
{
    struct stream *stream = stream_of(journal, call->thread);
    const char *place = lookup(&call->words, "at", NULL);
    if (!lookup(&call->words, "repeat", NULL))
        release_polls(stream, call->entered);
    call->site = define_site(journal, call->function, place);
    site_at(journal, place)->number = call->site->number;
    put_note(stream, FTR_RECORD_NEXT_ID, call->id);
    ftr_text_varint(&stream->records, FTR_RECORD_ENTER + call->site->number);
    put_phase(journal, call, false);
    ftr_text_varint(&stream->records, call->entered - stream->ticks);
    stream->ticks = call->entered;
}

void journal_leave(struct journal *journal, const struct call *call, uint64_t ticks,
                   uint64_t repeat)
{
    struct stream *stream = stream_of(journal, call->thread);
    if (!repeat)
        release_polls(stream, ticks);
    ftr_text_varint(&stream->records, repeat ? FTR_RECORD_EXIT_FRUITLESS : FTR_RECORD_EXIT);
    put_phase(journal, call, true);
    stream->ticks = repeat ? call->entered : ticks;
    ftr_text_varint(&stream->records, stream->ticks - call->entered);
    if (!repeat)
        return;
    put_note(stream, FTR_RECORD_FOLD, stream->held++);
    while ((sizeof(struct ftr_chunk) + stream->records.size) % 8)
        ftr_text_varint(&stream->records, 0);
    const struct ftr_fold_cell cell = {.steps = 2 * (repeat - 1), .last_entered = ticks};
    ftr_text_add(&stream->records, &cell, sizeof cell);
}

void journal_event(struct journal *journal, unsigned thread, uint64_t ticks,
                   const struct words *words)
{
    struct ftr_text body = {0};
    if (!strcmp(words->all[0], "start")) {
        put_values(journal, &body, words, 1);
        put_definition(journal, FTR_DEFINE_FACTS, &body);
        ftr_text_free(&body);
        return;
    }
    struct stream *stream = stream_of(journal, thread);
    put_text(&body, FTR_VALUE_NAME, words->all[0]);
    put_values(journal, &body, words, 1);
    ftr_text_varint(&stream->records, FTR_RECORD_EVENT);
    put_sized(&stream->records, &body);
    ftr_text_varint(&stream->records, ftr_zigzag(ticks - stream->ticks));
}

/* Each stream has one chunk. */
static void save_stream(struct ftr_header *header, int descriptor, const struct ftr_text *records)
{
    const struct ftr_chunk chunk = {.magic = FTR_CHUNK_MAGIC,
                                    .stream = header->streams++,
                                    .sequence = 1,
                                    .used = (uint32_t)(sizeof chunk + records->size)};
    assert_true(chunk.used <= FTR_CHUNK_MAX);
    lseek(descriptor, HEADER_SIZE + (off_t)header->slots++ * FTR_CHUNK_MAX, SEEK_SET);
    assert_int_equal(write(descriptor, &chunk, sizeof chunk), sizeof chunk);
    assert_int_equal(write(descriptor, records->data, records->size), records->size);
}

void journal_save(struct journal *journal, int descriptor)
{
    struct ftr_header *header = &journal->preamble.header;
    memcpy(header->magic, FTR_MAGIC, sizeof header->magic);
    header->format = FTR_FORMAT;
    header->header_size = HEADER_SIZE;
    header->chunk_size = FTR_CHUNK_MAX;
    header->tick_ns = UINT64_C(1) << 32;
    header->streams = header->slots = 0;
    save_stream(header, descriptor, &journal->definitions);
    for (size_t thread = 0; thread < JOURNAL_THREADS; thread++)
        if (journal->streams[thread].records.size)
            save_stream(header, descriptor, &journal->streams[thread].records);
    const struct ftr_preamble preamble = journal->preamble;
    assert_int_equal(pwrite(descriptor, &preamble, sizeof preamble, 0), sizeof preamble);
}

void journal_free(struct journal *journal)
{
    ftr_text_free(&journal->definitions);
    ftr_intmap_clear(&journal->defined, free);
    for (size_t thread = 0; thread < JOURNAL_THREADS; thread++)
        ftr_text_free(&journal->streams[thread].records);
}
