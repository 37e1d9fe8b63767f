#include "read/file/definitions.h"

#include <ctype.h>
#include <stdlib.h>

struct known_module {
    struct ftr_module module;
    bool is_python;
};

struct parser {
    struct ftr_definitions *definitions;
    const uint8_t *at, *end;
    bool failed;
};

void ftr_pointers_empty(struct ftr_pointers *list)
{
    while (list->count)
        free(list->all[--list->count]);
}

void *ftr_definitions_own(struct ftr_definitions *definitions, void *block)
{
    ftr_pointers_add(&definitions->owned, block);
    return block;
}

static void *make(struct parser *parser, size_t count, size_t size)
{
    return ftr_definitions_own(parser->definitions, ftr_alloc(count, size));
}

static uint64_t take_number(struct parser *parser, uint64_t most)
{
    uint64_t number =
        parser->at < parser->end ? ftr_varint_get(&parser->at) : (parser->failed = true);
    parser->failed |= parser->at > parser->end || number > most;
    return parser->failed ? 0 : number;
}

/* A count of things that each take at least a byte. */
static size_t take_count(struct parser *parser)
{
    uint64_t count = take_number(parser, UINT32_MAX);
    parser->failed |= !parser->failed && count > (size_t)(parser->end - parser->at);
    return parser->failed ? 0 : count;
}

static char *take_string(struct parser *parser)
{
    size_t size = take_count(parser);
    char *string = ftr_copy(parser->at, size);
    parser->at += size;
    return ftr_definitions_own(parser->definitions, string);
}

/* Names are printed as they are, so a journal may not smuggle anything else in. */
static char *take_name(struct parser *parser)
{
    char *name = take_string(parser);
    for (const char *at = name; *at; at++)
        parser->failed |= !isascii(*at) || !isgraph(*at) || strchr("\"\\<>&", *at);
    parser->failed |= strlen(name) > FTR_NAME_MAX;
    return name;
}

static char *take_optional_string(struct parser *parser)
{
    char *string = take_string(parser);
    return string[0] ? string : NULL;
}

static void *take_reference(struct parser *parser, enum ftr_definition kind)
{
    uint64_t number = take_number(parser, UINT32_MAX);
    void *found = ftr_definitions_get(parser->definitions, kind, number);
    parser->failed |= number && !found;
    return found;
}

static struct ftr_field *take_fields(struct parser *parser, size_t count)
{
    struct ftr_field *fields = make(parser, count, sizeof *fields);
    for (struct ftr_field *field = fields; field < fields + count; field++) {
        field->name = take_name(parser);
        field->type = take_reference(parser, FTR_DEFINE_TYPE);
        field->flags = (uint8_t)take_number(parser, UINT8_MAX);
        field->use = take_optional_string(parser);
        parser->failed |= field->type && field->type->class == FTR_CLASS_STRUCT;
    }
    return fields;
}

static void *parse_type(struct parser *parser)
{
    struct ftr_type *type = make(parser, 1, sizeof *type);
    type->number = FTR_FIRST_TYPE + (uint32_t)parser->definitions->of_kind[FTR_DEFINE_TYPE].count;
    type->class = (enum ftr_class)take_number(parser, FTR_CLASS_LIMIT - 1);
    type->name = take_name(parser);
    type->constant_count = (uint32_t)take_count(parser);
    struct ftr_constant *constants = make(parser, type->constant_count, sizeof *constants);
    for (uint32_t i = 0; i < type->constant_count && !parser->failed; i++) {
        constants[i].name = take_name(parser);
        constants[i].value = ftr_unzigzag(take_number(parser, UINT64_MAX));
    }
    type->constants = constants;
    type->field_count = (uint32_t)take_number(parser, FTR_MAX_WORDS);
    struct ftr_field *fields = take_fields(parser, type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        fields[i].index = (uint8_t)i;
        parser->failed |= !fields[i].type;
    }
    type->fields = fields;
    parser->failed |= !type->class || (type->class == FTR_CLASS_STRUCT) != (type->field_count > 0);
    return type;
}

static void *parse_function(struct parser *parser)
{
    struct ftr_function *function = make(parser, 1, sizeof *function);
    function->number = 1 + (uint32_t)parser->definitions->of_kind[FTR_DEFINE_FUNCTION].count;
    function->name = take_name(parser);
    function->roles = take_string(parser);
    function->traits = (uint8_t)take_number(parser, UINT8_MAX);
    function->field_count = (uint8_t)take_number(parser, FTR_MAX_FIELDS);
    struct ftr_field *fields = take_fields(parser, function->field_count);
    uint8_t counts[2][2] = {{0}};
    for (unsigned i = 0; i < function->field_count; i++)
        fields[i].index = counts[fields[i].flags & FTR_FIELD_EXIT][fields[i].type != NULL]++;
    function->fields = fields;
    function->entry_words = counts[0][1];
    function->exit_words = counts[1][1];
    parser->failed |= function->entry_words > FTR_MAX_WORDS || function->exit_words > FTR_MAX_WORDS;
    return function;
}

static void *parse_module(struct parser *parser)
{
    struct known_module *known = make(parser, 1, sizeof *known);
    struct ftr_module *module = &known->module;
    module->path = take_string(parser);
    struct ftr_text hex = {0};
    size_t size = take_count(parser);
    ftr_text_hex(&hex, parser->at, size);
    parser->at += size;
    ftr_text_string(&hex);
    module->build_id = ftr_definitions_own(parser->definitions, hex.data);
    module->size = take_number(parser, UINT64_MAX);
    module->mtime = take_number(parser, UINT64_MAX);
    module->is_packed = parser->definitions->window.source->packed;
    known->is_python = parser->at < parser->end && take_number(parser, true);
    return module;
}

static void *parse_site(struct parser *parser)
{
    struct ftr_site_definition *site = make(parser, 1, sizeof *site);
    site->function = take_reference(parser, FTR_DEFINE_FUNCTION);
    site->caller = take_number(parser, UINT64_MAX);
    site->outer = take_number(parser, UINT64_MAX);
    if (parser->at < parser->end) /* format 1 has no paths */
        site->path = (uint32_t)take_number(parser, parser->definitions->node_count);
    size_t earlier = parser->definitions->of_kind[FTR_DEFINE_SITE].count;
    if (parser->at < parser->end) {
        site->addresses = (uint32_t)take_number(parser, parser->definitions->addresses.count);
        site->name = (uint32_t)take_number(parser, earlier);
    }
    if (!site->name)
        site->name = (uint32_t)earlier + 1;
    parser->failed |= !site->function;
    if (!parser->failed)
        ftr_definitions_location(parser->definitions, site->caller)->location.callee =
            site->function->name;
    return site;
}

static void parse_node(struct parser *parser)
{
    struct ftr_definitions *definitions = parser->definitions;
    struct ftr_path_node node = {.parent = (uint32_t)take_number(parser, definitions->node_count)};
    node.code = take_number(parser, UINT64_MAX);
    if (parser->failed)
        return;
    FTR_RESERVE(definitions->nodes, definitions->node_capacity, definitions->node_count + 1);
    definitions->nodes[definitions->node_count++] = node;
}

static void parse_addresses(struct parser *parser)
{
    size_t size = (size_t)(parser->end - parser->at);
    struct ftr_encoded_addresses *addresses = make(parser, 1, sizeof *addresses + size + 4);
    addresses->size = size;
    memcpy(addresses->bytes, parser->at, size);
    ftr_pointers_add(&parser->definitions->addresses, addresses);
}

static void *parse_label(struct parser *parser)
{
    return ftr_definitions_own(parser->definitions,
                               ftr_copy(parser->at, (size_t)(parser->end - parser->at)));
}

struct ftr_known_location *ftr_definitions_location(struct ftr_definitions *definitions,
                                                    uint64_t code)
{
    struct ftr_known_location *known;
    HASH_FIND(hh, definitions->locations, &code, sizeof code, known);
    if (!known) {
        known = ftr_alloc(1, sizeof *known);
        known->code = code;
        known->location.module =
            ftr_definitions_get(definitions, FTR_DEFINE_MODULE, code >> FTR_CODE_MODULE_SHIFT);
        const struct known_module *module = (const struct known_module *)known->location.module;
        known->location.is_python = module && module->is_python;
        known->tried = known->tried_symbols = known->location.is_python;
        known->location.offset = FTR_CODE_OFFSET(code);
        HASH_ADD(hh, definitions->locations, code, sizeof code, known);
    }
    return known;
}

static void parse_lines(struct parser *parser, bool in_journal)
{
    uint64_t code = take_number(parser, UINT64_MAX);
    size_t count = take_count(parser);
    struct ftr_line *lines = make(parser, count, sizeof *lines);
    for (size_t i = 0; i < count && !parser->failed; i++) {
        lines[i].function = take_optional_string(parser);
        lines[i].file = take_optional_string(parser);
        lines[i].line = (unsigned)take_number(parser, UINT32_MAX);
    }
    if (parser->failed)
        return;
    struct ftr_known_location *known = ftr_definitions_location(parser->definitions, code);
    if (known->location.is_python && count)
        lines->file = known->location.module->path;
    known->location.lines = lines;
    known->location.line_count = count;
    /* A bare symbol gives way to the line from a debug file that has turned up since. */
    if (count && lines->file)
        known->tried = known->tried_symbols = true;
    known->in_journal |= in_journal;
}

static void put_string(struct ftr_text *out, const char *string)
{
    ftr_text_varint(out, string ? strlen(string) : 0);
    ftr_text_put(out, string ? string : "");
}

void ftr_location_encode(struct ftr_text *out, const struct ftr_known_location *known)
{
    if (!known->location.line_count)
        return;
    ftr_text_varint(out, known->code);
    ftr_text_varint(out, known->location.line_count);
    for (size_t i = 0; i < known->location.line_count; i++) {
        const struct ftr_line *line = &known->location.lines[i];
        put_string(out, line->function);
        put_string(out, line->file);
        ftr_text_varint(out, line->line);
    }
}

void ftr_definitions_add_lines(struct ftr_definitions *definitions, const uint8_t *at,
                               const uint8_t *end)
{
    for (struct parser parser = {definitions, at, end, false}; !parser.failed && parser.at < end;)
        parse_lines(&parser, false);
}

static void parse(struct parser *parser, uint8_t kind)
{
    static void *(*const numbered[FTR_DEFINE_LINES])(struct parser *) = {
        [FTR_DEFINE_TYPE] = parse_type,     [FTR_DEFINE_FUNCTION] = parse_function,
        [FTR_DEFINE_MODULE] = parse_module, [FTR_DEFINE_SITE] = parse_site,
        [FTR_DEFINE_LABEL] = parse_label,
    };
    struct ftr_definitions *definitions = parser->definitions;
    if (kind && kind < FTR_DEFINE_LINES) {
        void *defined = numbered[kind](parser);
        if (!parser->failed)
            ftr_pointers_add(&definitions->of_kind[kind], defined);
    } else if (kind == FTR_DEFINE_PATH) {
        parse_node(parser);
    } else if (kind == FTR_DEFINE_ADDRESSES) {
        parse_addresses(parser);
    } else if (kind == FTR_DEFINE_LINES) {
        parse_lines(parser, true);
    } else if (kind == FTR_DEFINE_FACTS) {
        ftr_text_add(&definitions->facts, parser->at, (size_t)(parser->end - parser->at));
        definitions->fact_records++;
    } else {
        parser->failed = true;
    }
    definitions->damaged |= parser->failed;
}

static void parse_pending(struct ftr_definitions *definitions)
{
    struct ftr_text *pending = &definitions->pending;
    memset(ftr_text_room(pending, FTR_VARINT_MAX), 0, FTR_VARINT_MAX);
    const uint8_t *at = (const uint8_t *)pending->data;
    const uint8_t *end = at + pending->size;
    while (!definitions->damaged && end - at >= 2) {
        struct parser parser = {definitions, at + 1, end, false};
        uint64_t size = ftr_varint_get(&parser.at);
        if (parser.at > end || size > (size_t)(end - parser.at))
            break;
        parser.end = parser.at + size;
        parse(&parser, *at);
        at = parser.end;
    }
    pending->size = (size_t)(end - at);
    memmove(pending->data, at, pending->size);
}

void ftr_definitions_update(struct ftr_definitions *definitions)
{
    struct ftr_window *window = &definitions->window;
    while (!definitions->damaged) {
        uint64_t sequence = window->head.sequence;
        if (ftr_window_fill(window, true)) {
            ftr_text_add(&definitions->pending, window->at, (size_t)(window->end - window->at));
            window->at = window->end;
            parse_pending(definitions);
        } else if (window->damaged) {
            definitions->damaged = true;
        } else if (ftr_window_advance(window)) {
            definitions->damaged = window->head.sequence != sequence + 1;
        } else {
            break;
        }
    }
    /* A run may have thousands of readers, and definitions seldom grow. */
    free(window->buffer);
    window->at = window->end = window->buffer = NULL;
    window->capacity = 0;
    if (!definitions->pending.size)
        ftr_text_free(&definitions->pending);
}

void ftr_definitions_free(struct ftr_definitions *definitions)
{
    ftr_pointers_empty(&definitions->owned);
    free(definitions->owned.all);
    for (size_t i = 0; i < FTR_COUNT(definitions->of_kind); i++)
        free(definitions->of_kind[i].all);
    free(definitions->nodes);
    free(definitions->addresses.all);
    FTR_TABLE_FREE(definitions->locations, free);
    ftr_text_free(&definitions->pending);
    ftr_text_free(&definitions->facts);
}
