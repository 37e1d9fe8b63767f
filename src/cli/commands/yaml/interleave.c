#include "cli/commands/yaml/interleave.h"

#include "base/heap.h"
#include "cli/terminal.h"
#include <stdlib.h>

enum {
    ALL_BATCHES = 8 << 20,
    LEAST_BATCH = 4 << 10,
    OUTPUT_BLOCK = 64 << 10,
};

/* A batch is a run of these, each followed by its text. */
struct heading {
    int64_t time;
    size_t size;
};

struct batch {
    const struct ftr_run_process *process;
    struct ftr_reader *reader; /* NULL once it has no more */
    struct ftr_text text;
    size_t at;
    struct heading next; /* the one at `at` */
    char padding[64];    /* keeps threads that fill neighbours off one cache line */
};

struct interleaving {
    const struct ftr_filter *filter;
    struct ftr_selection *selections;
    struct batch *batches;
    struct ftr_heap heap; /* of the batches that have items */
    size_t batch_size;
    size_t taken; /* bytes printed since all batches were last filled */
};

static void fill(const struct ftr_run_process *process, void *context)
{
    struct interleaving *self = context;
    struct batch *batch = &self->batches[process->index];
    struct ftr_text *text = &batch->text;
    if (!batch->reader || text->size - batch->at > self->batch_size / 2)
        return;
    if (batch->at)
        memmove(text->data, text->data + batch->at, text->size - batch->at);
    text->size -= batch->at;
    batch->at = 0;
    uint64_t items = 0;
    for (; text->size < self->batch_size; items++) {
        const struct ftr_item *item = ftr_reader_next(batch->reader);
        if (!item) {
            batch->reader = NULL;
            break;
        }
        size_t start = text->size;
        struct heading heading = {ftr_run_time(process, item->order), 0};
        ftr_text_add(text, &heading, sizeof heading);
        if (ftr_filter_render(self->filter, &self->selections[process->index], item, text)) {
            heading.size = text->size - start - sizeof heading;
            memcpy(text->data + start, &heading, sizeof heading);
        } else {
            text->size = start;
        }
    }
    ftr_progress_add(items);
}

static bool load_next(struct batch *batch)
{
    if (batch->at == batch->text.size)
        return false;
    memcpy(&batch->next, batch->text.data + batch->at, sizeof batch->next);
    return true;
}

static bool precedes(const void *left, const void *right)
{
    const struct batch *one = left, *other = right;
    return one->next.time != other->next.time ? one->next.time < other->next.time : one < other;
}

/* Waking every core pays only if a good part of all batches has been used up. */
static void refill(struct interleaving *self, const struct ftr_run *run, const struct batch *empty)
{
    if (self->heap.count > 1 && self->taken >= self->heap.count * self->batch_size / 2) {
        self->taken = 0;
        ftr_run_each(run, fill, self);
    } else {
        fill(empty->process, self);
    }
}

static void merge(struct interleaving *self, const struct ftr_run *run)
{
    struct ftr_text out = {0};
    while (self->heap.count) {
        struct batch *first = self->heap.items[0];
        size_t size = sizeof first->next + first->next.size;
        ftr_text_add(&out, first->text.data + first->at + sizeof first->next, first->next.size);
        first->at += size;
        self->taken += size;
        if (out.size >= OUTPUT_BLOCK)
            ftr_print(&out);
        if (first->at == first->text.size)
            refill(self, run, first);
        if (load_next(first))
            ftr_heap_replace_first(&self->heap, first, precedes);
        else
            ftr_heap_pop(&self->heap, precedes);
    }
    ftr_print(&out);
    ftr_text_free(&out);
}

void ftr_print_interleaved(const struct ftr_sources *sources, const struct ftr_filter *filter,
                           struct ftr_selection *selections)
{
    const struct ftr_run *run = sources->run;
    struct interleaving self = {
        .filter = filter,
        .selections = selections,
        .batches = ftr_alloc(run->process_count, sizeof *self.batches),
        .batch_size = (size_t)ftr_later(ALL_BATCHES / (int64_t)sources->count, LEAST_BATCH),
    };
    for (size_t i = 0; i < sources->count; i++)
        if (ftr_filter_wants(filter, sources->processes[i]))
            self.batches[sources->processes[i]->index] =
                (struct batch){.process = sources->processes[i], .reader = sources->readers[i]};
    ftr_run_each(run, fill, &self);
    for (size_t i = 0; i < run->process_count; i++)
        if (load_next(&self.batches[i]))
            ftr_heap_push(&self.heap, &self.batches[i], precedes);
    merge(&self, run);
    for (size_t i = 0; i < run->process_count; i++)
        ftr_text_free(&self.batches[i].text);
    free(self.batches);
    free(self.heap.items);
}
