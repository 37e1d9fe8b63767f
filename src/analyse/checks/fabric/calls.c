#include "analyse/checks/fabric/calls.h"

#include "analyse/fabric/peers.h"
#include "read/render/render.h"

struct ftr_value ftr_call_value(const struct ftr_item *call, const char *name)
{
    return ftr_item_value(call, ftr_field_named(call->function, name));
}

bool ftr_call_succeeded(const struct ftr_item *call)
{
    return ftr_value_int(ftr_call_value(call, "ret"), -1) == 0;
}

const char *ftr_phrase_plain(const struct ftr_task *task, struct ftr_value value)
{
    struct ftr_text text = {0};
    ftr_render_plain(&text, task->reader, value);
    const char *phrase = ftr_phrase("%s", ftr_text_string(&text));
    ftr_text_free(&text);
    return phrase;
}

const char *ftr_phrase_peer(const struct ftr_diagnosis *diagnosis, const struct ftr_task *task,
                            const char *address)
{
    struct ftr_peers *peers = ftr_peers_new();
    FTR_EACH_TASK (owner, diagnosis)
        ftr_peers_add(peers, owner->reader);
    int rank = ftr_peers_rank_of(peers, task->reader, address);
    ftr_peers_free(peers);
    return rank < 0 ? ftr_phrase_text(address)
                    : ftr_phrase("%s (rank %d)", ftr_phrase_text(address), rank);
}

const char *ftr_label_of(const struct ftr_task *task, struct ftr_value value)
{
    return value.tag == FTR_VALUE_WORD && value.type->class == FTR_CLASS_LABEL
               ? ftr_reader_label(task->reader, value.word)
               : NULL;
}
