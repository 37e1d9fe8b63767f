#include "analyse/checks/variables/verdict.h"

#include "read/variables/functions.h"
#include <sys/param.h>

enum {
    MAX_BLOCKS = 64 /* of a datatype that may lie in several variables */
};

struct question {
    const struct ftr_stack_frame *frames;
    size_t frame_count;
    const struct ftr_buffer *buffer;
    struct ftr_variables found;
};

/* Programs carve arrays of one type out of a pool of another, and hand them to functions that
 * declare what they are meant to be. */
static enum ftr_answer is_work_space(const struct question *question,
                                     const struct ftr_variable *variable,
                                     const struct ftr_misfit *misfit)
{
    const struct ftr_variable_type *type = variable->declared->type;
    enum ftr_answer answer = FTR_NO;
    if (type->holds != FTR_HOLDS_ELEMENTS || ftr_innermost_element(type) != misfit->found)
        return answer;
    for (size_t i = 0; i < question->found.frame && answer != FTR_YES; i++)
        answer = ftr_frame_takes_array(&question->frames[i], misfit->holds, misfit->unit) ?: answer;
    for (size_t i = 0; i <= question->found.frame && i < question->frame_count; i++)
        if (ftr_frame_passes_array(&question->frames[i], misfit->holds, misfit->unit))
            return FTR_YES;
    return answer;
}

static bool is_sent_whole(const struct ftr_buffer *buffer, const struct ftr_variable *variable,
                          const struct ftr_misfit *misfit)
{
    const struct ftr_variable_type *type = variable->declared->type;
    struct ftr_bounds bounds = ftr_region_bounds(&buffer->region);
    return !buffer->is_reduced && buffer->region.type->run_count == 1 &&
           ftr_region_is_dense(&buffer->region) && bounds.low == variable->start &&
           bounds.high == variable->start + type->size &&
           (misfit->unit != misfit->found->unit || ftr_innermost_element(type) != misfit->found);
}

/* `bounds` must lie within the variable. */
static struct ftr_verdict judge_variable(const struct question *question,
                                         const struct ftr_variable *variable,
                                         const struct ftr_region *region, struct ftr_bounds bounds)
{
    const struct ftr_variable_type *type = variable->declared->type;
    struct ftr_verdict verdict = {.offset = bounds.low - variable->start};
    if (bounds.high > variable->limit && !type->is_open)
        verdict.beyond = bounds.high - variable->limit;
    if (ftr_misfits(type, variable->start, region, &verdict.misfit)) {
        enum ftr_answer work_space = is_work_space(question, variable, &verdict.misfit);
        if (is_sent_whole(question->buffer, variable, &verdict.misfit))
            verdict.doubt = FTR_SENT_WHOLE;
        else if (work_space == FTR_UNKNOWN)
            verdict.doubt = FTR_THROUGH_UNKNOWN;
        if (work_space == FTR_YES || (verdict.doubt && verdict.beyond))
            verdict.misfit.found = NULL;
    }
    if (verdict.beyond || verdict.misfit.found)
        verdict.variable = *variable;
    return verdict;
}

/* A buffer is in order if it suits any of the variables that were found. */
static struct ftr_verdict judge_found(const struct question *question,
                                      const struct ftr_region *region, struct ftr_bounds bounds)
{
    struct ftr_verdict verdict = {0};
    for (size_t i = question->found.count; i--;) {
        verdict = judge_variable(question, &question->found.all[i], region, bounds);
        if (!verdict.variable.declared)
            break;
    }
    return verdict;
}

static void find(struct question *question, uint64_t address)
{
    ftr_variables_at(question->frames, question->frame_count, address, &question->found);
}

static struct ftr_verdict judge_blocks(struct question *question, const struct ftr_region *element)
{
    const struct ftr_layout *layout = &element->type->layout;
    struct ftr_verdict verdict = {0};
    if (!layout->count) {
        uint64_t low = ftr_region_bounds(element).low;
        return judge_found(question, element, (struct ftr_bounds){low, low});
    }
    for (size_t i = 0; i < MIN(layout->count, MAX_BLOCKS) && !verdict.variable.declared; i++) {
        uint64_t low = element->address + layout->vectors[i].offset;
        bool is_bounded = question->buffer->spread == FTR_VARIABLE_FOR_EACH_BLOCK;
        find(question, low);
        verdict =
            judge_found(question, element,
                        (struct ftr_bounds){low, low + is_bounded * layout->vectors[i].length});
    }
    return verdict;
}

/* True if a variable holds the first element, and the step to the next is not one to elsewhere. */
static bool lies_in_one(const struct question *question, const struct ftr_region *element)
{
    for (size_t i = 0; i < question->found.count; i++) {
        const struct ftr_variable *variable = &question->found.all[i];
        if (ftr_region_bounds(element).high <= variable->limit &&
            (uint64_t)element->type->extent <= variable->limit - variable->start)
            return true;
    }
    return false;
}

static struct ftr_clear_range range_of_array(const struct question *question)
{
    const struct ftr_region *region = &question->buffer->region;
    const struct ftr_variable *variable = question->found.all;
    const struct ftr_variable_type *type = variable->declared->type;
    if (question->found.count > 1 || !ftr_region_is_dense(region) ||
        (ftr_innermost_element(type)->holds == FTR_HOLDS_MEMBERS &&
         (uint64_t)region->type->extent != ftr_innermost_element(type)->size))
        return (struct ftr_clear_range){0};
    return (struct ftr_clear_range){variable->start, variable->start + type->size, region->type};
}

struct ftr_verdict ftr_judge_buffer(const struct ftr_stack_frame *frames, size_t count,
                                    const struct ftr_buffer *buffer, struct ftr_clear_range *clear)
{
    struct question question = {.frames = frames, .frame_count = count, .buffer = buffer};
    const struct ftr_region *region = &buffer->region;
    struct ftr_region element = {region->address, MIN(region->bytes, region->type->size),
                                 region->type};
    struct ftr_bounds bounds = ftr_region_bounds(region);
    *clear = (struct ftr_clear_range){0};
    if (bounds.low >= bounds.high || region->type->extent < 0)
        return (struct ftr_verdict){0};
    find(&question, buffer->anchor ?: bounds.low);
    if (!question.found.count)
        *clear = (struct ftr_clear_range){question.found.low, question.found.high, NULL};
    if (buffer->spread != FTR_ONE_VARIABLE && !lies_in_one(&question, &element))
        return judge_blocks(&question, &element);
    struct ftr_verdict verdict = judge_found(&question, region, bounds);
    if (question.found.count && !verdict.variable.declared)
        *clear = range_of_array(&question);
    return verdict;
}
