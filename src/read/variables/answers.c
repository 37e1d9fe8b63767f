#include "read/variables/answers.h"

#include "base/hash.h"
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static struct ftr_intmap kept;
static bool keeps;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void ftr_answers_keep(void)
{
    keeps = true;
}

const struct ftr_intmap *ftr_answers_kept(void)
{
    return &kept;
}

void ftr_answers_add(uint64_t question, uint64_t value, const struct ftr_variable *variables,
                     size_t count)
{
    struct ftr_kept_answer *answer = ftr_alloc(1, sizeof *answer + count * sizeof *variables);
    *answer = (struct ftr_kept_answer){question, value, count};
    if (count)
        memcpy(answer->variables, variables, count * sizeof *variables);
    pthread_mutex_lock(&lock);
    free(ftr_intmap_put(&kept, question, answer));
    pthread_mutex_unlock(&lock);
}

/* A module's path is left out, since a pack may be anonymised. */
static uint64_t hash_place(uint64_t seed, const struct ftr_stack_frame *frame)
{
    const struct ftr_module *module = frame->module;
    uint64_t words[] = {frame->instruction, module ? module->size : 0, module ? module->mtime : 0};
    if (module)
        seed = ftr_hash(seed, module->build_id, strlen(module->build_id));
    return ftr_hash(seed, words, sizeof words);
}

uint64_t ftr_answer_on_frame(const struct ftr_stack_frame *frame, uint64_t about, uint64_t value)
{
    if (frame->module->is_packed) {
        const struct ftr_kept_answer *answer = ftr_intmap_get(&kept, hash_place(about, frame));
        return answer ? answer->value : value;
    }
    if (keeps)
        ftr_answers_add(hash_place(about, frame), value, NULL, 0);
    return value;
}

void ftr_answer_on_address(const struct ftr_stack_frame *frames, size_t count, uint64_t address,
                           struct ftr_variables *found)
{
    bool is_packed = false;
    for (size_t i = 0; i < count; i++)
        is_packed |= frames[i].module && frames[i].module->is_packed;
    if (!is_packed && !(keeps && found->count))
        return;
    uint64_t question = address;
    for (const struct ftr_stack_frame *frame = frames; frame < frames + count; frame++) {
        uint64_t words[] = {frame->base, frame->stack, frame->cfa, frame->pointer};
        question = hash_place(ftr_hash(question, words, sizeof words), frame);
    }
    if (!is_packed) {
        ftr_answers_add(question, 0, found->all, found->count);
        return;
    }
    const struct ftr_kept_answer *answer = ftr_intmap_get(&kept, question);
    found->low = found->high = address;
    found->count = answer ? answer->count : 0;
    if (found->count)
        memcpy(found->all, answer->variables, answer->count * sizeof *found->all);
}
