#include "live/read_back.h"

#include "record/encoding/define.h"
#include "record/encoding/values.h"
#include "record/journal/journal.h"

static void keep_lines(const void *definition, size_t size)
{
    ftr_define(FTR_DEFINE_LINES, definition, size);
}

struct ftr_reader *ftr_live_open_reader(unsigned flags)
{
    return ftr_reader_open_own(ftr_journal_descriptor, flags, keep_lines);
}

/* The reader's types have the journal's numbers, so they serve the recorder as they are. */
static void put_value(struct ftr_thread *own, struct ftr_value value)
{
    struct ftr_type *type = (struct ftr_type *)value.type;
    size_t size = (size_t)(value.end - value.at);
    uint64_t words[FTR_MAX_WORDS];
    switch (value.tag) {
    case FTR_VALUE_WORD:
        return ftr_put_word(own, type, value.word);
    case FTR_VALUE_STRING:
    case FTR_VALUE_NAME:
        return ftr_put_text(own, (const char *)value.at, size);
    case FTR_VALUE_BYTES:
        return ftr_put_bytes(own, value.at, size);
    case FTR_VALUE_STRUCT:
        ftr_value_next_words(&value, words);
        return ftr_put_struct(own, type, words);
    case FTR_VALUE_ARRAY:
        ftr_put_array(own, type, value.word);
        return ftr_put_encoded(own, value.at, size);
    case FTR_VALUE_LIST:
    case FTR_VALUE_MAP:
        (value.tag == FTR_VALUE_MAP ? ftr_put_map : ftr_put_list)(own);
        ftr_put_encoded(own, value.at, size);
        return ftr_put_end(own);
    default:
        return ftr_put_null(own);
    }
}

void ftr_live_put_call(struct ftr_thread *own, const struct ftr_item *call)
{
    const struct ftr_function *function = call->function;
    ftr_put_key_word(own, "id", FTR_TYPE(UINT), call->id);
    ftr_put_key_int(own, "thread", call->thread);
    ftr_put_key_name(own, "function", function->name);
    ftr_put_key(own, "args");
    ftr_put_map(own);
    for (unsigned i = 0; i < function->field_count; i++) {
        if (ftr_field_is_argument(&function->fields[i])) {
            ftr_put_key(own, function->fields[i].name);
            put_value(own, ftr_item_value(call, &function->fields[i]));
        }
    }
    ftr_put_end(own);
    ftr_put_key_word(own, "at", FTR_TYPE(SITE), call->site);
}
