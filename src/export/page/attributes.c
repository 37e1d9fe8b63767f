#include "export/page/attributes.h"

#include "analyse/fabric/negotiated.h"
#include "base/table.h"
#include "read/render/entry.h"
#include "read/render/render.h"

enum {
    MOST_PROCESSES = 4, /* those with no rank are unlike each other; one rank stands for all */
    MOST_NAMED = 40,
    LONGEST_YAML = 16 << 10,
};

struct named {
    struct ftr_item *event;
    const struct ftr_task *task;
    UT_hash_handle hh;
    char label[];
};

struct ftr_attributes {
    const struct ftr_sources *sources;
    struct ftr_negotiated negotiated[MOST_PROCESSES];
    struct named *named;
};

static bool is_shown(const struct ftr_attributes *self, size_t index)
{
    return !index || (index < MOST_PROCESSES && self->sources->processes[index]->rank < 0);
}

static void keep_if_named(struct ftr_attributes *self, const struct ftr_task *task,
                          const struct ftr_item *event)
{
    struct ftr_value label = ftr_value_get(event->body, "label");
    if (label.tag != FTR_VALUE_STRING || HASH_COUNT(self->named) >= MOST_NAMED)
        return;
    size_t size = (size_t)(label.end - label.at);
    struct named *named;
    HASH_FIND(hh, self->named, label.at, size, named);
    if (named)
        return;
    named = ftr_alloc(1, sizeof *named + size + 1);
    named->event = ftr_item_copy(event);
    named->task = task;
    memcpy(named->label, label.at, size);
    HASH_ADD_KEYPTR(hh, self->named, named->label, size, named);
}

static void on_item(void *context, struct ftr_task *task, const struct ftr_item *item)
{
    struct ftr_attributes *self = context;
    if (is_shown(self, task->index))
        ftr_negotiated_add(&self->negotiated[task->index], item);
    if (ftr_item_is_event(item, "handle"))
        keep_if_named(self, task, item);
}

struct ftr_attributes *ftr_attributes_new(const struct ftr_sources *sources,
                                          struct ftr_replay *replay)
{
    struct ftr_attributes *self = ftr_alloc(1, sizeof *self);
    self->sources = sources;
    ftr_replay_observe(
        replay, &(struct ftr_observer){
                    .self = self, .event = on_item, .layer_call = on_item, .layer = "fabric"});
    return self;
}

static void emit_attribute(const struct ftr_attributes *self, struct ftr_emitter *emitter,
                           size_t index, const char *title, const char *about,
                           struct ftr_value body)
{
    struct ftr_text yaml = {0};
    ftr_render_value(&(struct ftr_emitter){.out = &yaml, .syntax = FTR_YAML},
                     self->sources->readers[index], body, FTR_BLOCK);
    if (yaml.size > LONGEST_YAML) {
        yaml.size = LONGEST_YAML;
        ftr_text_put(&yaml, "\n(`fitrace yaml` has the rest)");
    }
    char *process = ftr_process_label(self->sources->processes[index]);
    char *whole_about = ftr_format("%s %s", about, process);
    ftr_emit_map(emitter, FTR_FLOW);
    ftr_emit_key(emitter, "title");
    ftr_emit_text(emitter, title, strnlen(title, 256));
    ftr_entry_string(emitter, "about", whole_about);
    ftr_entry_string(emitter, "yaml", ftr_text_string(&yaml));
    ftr_emit_end(emitter);
    free(process);
    free(whole_about);
    ftr_text_free(&yaml);
}

void ftr_attributes_emit(const struct ftr_attributes *attributes, struct ftr_emitter *emitter)
{
    ftr_emit_list(emitter, FTR_FLOW);
    for (size_t i = 0; i < attributes->sources->count; i++) {
        if (!is_shown(attributes, i))
            continue;
        emit_attribute(attributes, emitter, i, "start", "the libraries, binding and settings of",
                       ftr_reader_process(attributes->sources->readers[i])->start);
        const struct ftr_negotiated *negotiated = &attributes->negotiated[i];
        for (size_t j = 0; j < negotiated->count; j++)
            emit_attribute(attributes, emitter, i, negotiated->uses[j].opener,
                           "the fi_info negotiated by", negotiated->uses[j].info->body);
    }
    for (const struct named *named = attributes->named; named; named = named->hh.next)
        emit_attribute(attributes, emitter, named->task->index, named->label, "a handle named by",
                       named->event->body);
    ftr_emit_end(emitter);
}

static void free_named(struct named *named)
{
    free(named->event);
    free(named);
}

void ftr_attributes_free(struct ftr_attributes *attributes)
{
    for (size_t i = 0; i < MOST_PROCESSES; i++)
        ftr_negotiated_free(&attributes->negotiated[i]);
    FTR_TABLE_FREE(attributes->named, free_named);
    free(attributes);
}
