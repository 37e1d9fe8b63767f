/* Renders values and events. */
#include "read/render/render.h"

#include "read/render/entry.h"
#include "read/render/parts.h"

static void render_frame(struct ftr_emitter *emitter, struct ftr_source_frame frame)
{
    const struct ftr_module *module = frame.location->module;
    ftr_emit_map(emitter, FTR_FLOW);
    ftr_entry_string(emitter, "function", frame.function);
    ftr_entry_string(emitter, "file", frame.line ? frame.line->file : NULL);
    ftr_emit_key(emitter, "line");
    if (frame.line)
        ftr_emit_uint(emitter, frame.line->line);
    else
        ftr_emit_null(emitter);
    ftr_entry_string(emitter, "module", module ? module->path : NULL);
    ftr_emit_key(emitter, "offset");
    if (frame.location->is_python) {
        ftr_emit_null(emitter);
        ftr_emit_key(emitter, "language");
        ftr_emit_name(emitter, "python");
    } else {
        ftr_emit_scalar(emitter);
        ftr_render_word(emitter->out, emitter->syntax, NULL, FTR_TYPE(HEX), frame.location->offset);
    }
    if (!frame.line && module && module->build_id[0])
        ftr_entry_string(emitter, "build_id", module->build_id);
    ftr_emit_end(emitter);
}

static void render_code(struct ftr_emitter *emitter, struct ftr_reader *reader, uint64_t code)
{
    const struct ftr_location *location = ftr_reader_locate(reader, code);
    for (size_t i = 0; !i || i < location->line_count; i++)
        render_frame(emitter, ftr_source_frame_at(location, i));
}

static void render_backtrace(struct ftr_emitter *emitter, struct ftr_reader *reader,
                             struct ftr_value codes, enum ftr_style style)
{
    ftr_emit_list(emitter, style);
    FTR_EACH (code, codes)
        render_code(emitter, reader, code.word);
    ftr_emit_end(emitter);
}

void ftr_render_path(struct ftr_emitter *emitter, struct ftr_reader *reader,
                     struct ftr_call_path path, enum ftr_style style)
{
    ftr_emit_list(emitter, style);
    for (size_t i = 0; i < path.count; i++)
        render_code(emitter, reader, path.codes[i]);
    ftr_emit_end(emitter);
}

void ftr_render_frames(struct ftr_emitter *emitter, const struct ftr_frames *frames,
                       enum ftr_style style)
{
    ftr_emit_list(emitter, style);
    for (size_t i = 0; i < frames->count; i++)
        render_frame(emitter, frames->all[i]);
    ftr_emit_end(emitter);
}

static bool holds_mappings(struct ftr_value list)
{
    struct ftr_value first;
    return ftr_value_next(&list, NULL, &first) &&
           (first.tag == FTR_VALUE_MAP || first.tag == FTR_VALUE_STRUCT);
}

static void render_pairs(struct ftr_emitter *emitter, struct ftr_reader *reader,
                         struct ftr_value pairs, enum ftr_style style)
{
    struct ftr_value key;
    struct ftr_value element;
    for (size_t i = 0; ftr_value_next(&pairs, &key, &element); i++) {
        uint8_t flags = pairs.tag == FTR_VALUE_STRUCT ? pairs.type->fields[i].flags : 0;
        if (flags & FTR_FIELD_HIDDEN || (flags & FTR_FIELD_KEY && element.tag == FTR_VALUE_NULL))
            continue;
        ftr_emit_key_text(emitter, (const char *)key.at, (size_t)(key.end - key.at));
        ftr_render_value(emitter, reader, element, style);
    }
}

static void render_scalar(struct ftr_text *out, enum ftr_syntax syntax, struct ftr_reader *reader,
                          struct ftr_value value)
{
    size_t size = (size_t)(value.end - value.at);
    if (value.tag == FTR_VALUE_WORD) {
        ftr_render_word(out, syntax, reader, value.type, value.word);
    } else if (value.tag == FTR_VALUE_STRING) {
        ftr_text_quoted(out, (const char *)value.at, size);
    } else if (value.tag == FTR_VALUE_NAME) {
        ftr_text_name(out, syntax, (const char *)value.at, size);
    } else if (value.tag == FTR_VALUE_BYTES) {
        ftr_text_put(out, "\"0x");
        ftr_text_hex(out, value.at, size);
        ftr_text_put(out, "\"");
    } else {
        ftr_text_put(out, "null");
    }
}

void ftr_render_value(struct ftr_emitter *emitter, struct ftr_reader *reader,
                      struct ftr_value value, enum ftr_style style)
{
    if (value.tag == FTR_VALUE_ARRAY && value.type->class == FTR_CLASS_CODE) {
        render_backtrace(emitter, reader, value, style);
    } else if (value.tag == FTR_VALUE_ARRAY || value.tag == FTR_VALUE_LIST) {
        ftr_emit_list(emitter, style == FTR_BLOCK && holds_mappings(value) ? FTR_BLOCK : FTR_FLOW);
        FTR_EACH (element, value)
            ftr_render_value(emitter, reader, element, style);
        ftr_emit_end(emitter);
    } else if (value.tag == FTR_VALUE_MAP || value.tag == FTR_VALUE_STRUCT) {
        ftr_emit_map(emitter, value.tag == FTR_VALUE_MAP ? style : FTR_FLOW);
        render_pairs(emitter, reader, value, style);
        ftr_emit_end(emitter);
    } else {
        ftr_emit_scalar(emitter);
        render_scalar(emitter->out, emitter->syntax, reader, value);
    }
}

void ftr_render_args(struct ftr_emitter *emitter, const struct ftr_item *call)
{
    const struct ftr_function *function = call->function;
    ftr_emit_map(emitter, FTR_FLOW);
    for (const struct ftr_field *field = function->fields;
         field < function->fields + function->field_count; field++) {
        if (ftr_field_is_argument(field)) {
            ftr_emit_key(emitter, field->name);
            ftr_render_value(emitter, call->reader, ftr_item_value(call, field), FTR_FLOW);
        }
    }
    ftr_emit_end(emitter);
}

void ftr_render_flow(struct ftr_text *out, enum ftr_syntax syntax, struct ftr_reader *reader,
                     struct ftr_value value)
{
    struct ftr_emitter emitter = {.out = out, .syntax = syntax};
    ftr_render_value(&emitter, reader, value, FTR_FLOW);
    out->size -= out->data[out->size - 1] == '\n';
}

void ftr_render_plain(struct ftr_text *out, struct ftr_reader *reader, struct ftr_value value)
{
    enum ftr_class class = value.tag == FTR_VALUE_WORD ? value.type->class : FTR_CLASS_INT;
    const char *string = class == FTR_CLASS_LABEL  ? ftr_reader_label(reader, value.word)
                         : class == FTR_CLASS_SITE ? ftr_reader_site(reader, value.word)
                                                   : NULL;
    if (string)
        ftr_text_printable(out, string, strlen(string));
    else if (value.tag == FTR_VALUE_STRING || value.tag == FTR_VALUE_NAME)
        ftr_text_printable(out, (const char *)value.at, (size_t)(value.end - value.at));
    else if (class == FTR_CLASS_VERSION)
        ftr_text_printf(out, "%u.%u", (unsigned)(value.word >> 16),
                        (unsigned)(value.word & 0xffff));
    else
        ftr_render_flow(out, FTR_YAML, reader, value);
}

void ftr_render_event_head(struct ftr_emitter *emitter, struct ftr_reader *reader,
                           const char *event, int64_t t)
{
    const struct ftr_process *process = ftr_reader_process(reader);
    if (emitter->syntax == FTR_YAML)
        ftr_emit_list(emitter, FTR_BLOCK);
    ftr_emit_map(emitter, FTR_BLOCK);
    ftr_emit_key(emitter, "event");
    ftr_emit_name(emitter, event);
    ftr_entry_int(emitter, "rank", process->rank);
    if (process->world)
        ftr_entry_int(emitter, "world", process->world);
    ftr_entry_int(emitter, "t", t);
}

void ftr_render_event(struct ftr_text *out, enum ftr_syntax syntax, const struct ftr_item *item)
{
    struct ftr_emitter emitter = {.out = out, .syntax = syntax};
    ftr_render_event_head(&emitter, item->reader, item->event, item->t);
    if (item->restated) {
        ftr_emit_key(&emitter, "restated");
        ftr_emit_bool(&emitter, true);
    }
    render_pairs(&emitter, item->reader, item->body, FTR_BLOCK);
    while (emitter.depth)
        ftr_emit_end(&emitter);
}
