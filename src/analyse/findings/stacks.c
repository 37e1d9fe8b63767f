#include "analyse/findings/stacks.h"

#include "read/render/render.h"
#include <ctype.h>
#include <stdlib.h>

enum {
    MAX_STACKS = 64,
    MAX_ALIKE = 4, /* that differ only inside libraries, or in the depth of a recursion */
    MAX_TOLD = 4,
    MAX_TOLD_CALLERS = 3,
};

struct frame_copy {
    struct ftr_location location;
    struct ftr_module module;
    struct ftr_line line;
};

static char *copy_text(const char *text)
{
    return text ? ftr_strdup(text) : NULL;
}

static struct ftr_source_frame copy_frame(struct frame_copy *copy, struct ftr_source_frame frame)
{
    copy->location = *frame.location;
    if (frame.location->module) {
        copy->module = *frame.location->module;
        copy->module.path = copy_text(copy->module.path);
        copy->module.build_id = copy_text(copy->module.build_id);
        copy->location.module = &copy->module;
    }
    copy->line.function = copy_text(frame.function);
    if (frame.line) {
        copy->line.file = copy_text(frame.line->file);
        copy->line.line = frame.line->line;
    }
    copy->location.callee = NULL;
    copy->location.lines = &copy->line;
    copy->location.line_count = 1;
    return ftr_source_frame_at(&copy->location, 0);
}

static struct ftr_stack *copy_place(const struct ftr_place *place, int world, size_t callers)
{
    const struct ftr_frames *frames = &place->frames;
    struct ftr_stack *stack = ftr_alloc(1, sizeof *stack);
    *stack =
        (struct ftr_stack){*place, ftr_alloc(frames->count, sizeof *stack->copies), world, {0}};
    stack->place.at = NULL;
    stack->place.callers = callers;
    stack->place.frames.all = ftr_alloc(frames->count, sizeof *frames->all);
    stack->place.own.all = ftr_alloc(place->own.count, sizeof *frames->all);
    for (size_t index = 0, own = 0; index < frames->count; index++) {
        struct ftr_source_frame copy = copy_frame(&stack->copies[index], frames->all[index]);
        stack->place.frames.all[index] = copy;
        if (own < place->own.count &&
            !memcmp(&place->own.all[own], &frames->all[index], sizeof copy))
            stack->place.own.all[own++] = copy;
    }
    return stack;
}

static void free_stack(struct ftr_stack *stack)
{
    for (size_t index = 0; index < stack->place.frames.count; index++) {
        struct frame_copy *copy = &stack->copies[index];
        free(copy->module.path);
        free(copy->module.build_id);
        free(copy->line.function);
        free(copy->line.file);
    }
    ftr_place_clear(&stack->place);
    free(stack->copies);
    free(stack->ranks.ranks);
    free(stack);
}

/* NULL if the list is too full for a new one. */
static struct ftr_stack *obtain(struct ftr_stacks *stacks, const struct ftr_place *place, int world,
                                size_t callers)
{
    size_t alike = 0;
    for (size_t index = 0; index < stacks->count; index++) {
        struct ftr_stack *stack = stacks->list[index];
        if (stack->world == world && stack->place.frames_key == place->frames_key)
            return stack;
        alike += stack->world == world && stack->place.path_key == place->path_key;
    }
    if (!place->frames.count || alike == MAX_ALIKE || stacks->count == MAX_STACKS)
        return NULL;
    FTR_RESERVE(stacks->list, stacks->capacity, stacks->count + 1);
    return stacks->list[stacks->count++] = copy_place(place, world, callers);
}

static void add_rank(struct ftr_stack *stack, int rank)
{
    if (!stack || rank < 0)
        return;
    struct ftr_rank_list *list = &stack->ranks;
    size_t at = 0;
    for (size_t end = list->count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (list->ranks[middle] < rank)
            at = middle + 1;
        else
            end = middle;
    }
    if (at < list->count && list->ranks[at] == rank)
        return;
    ftr_rank_list_add(list, rank);
    memmove(list->ranks + at + 1, list->ranks + at, (list->count - 1 - at) * sizeof rank);
    list->ranks[at] = rank;
}

void ftr_stacks_add(struct ftr_stacks *stacks, const struct ftr_task *task,
                    const struct ftr_place *place, size_t callers)
{
    add_rank(obtain(stacks, place, task->world, callers), task->rank);
}

bool ftr_stacks_hold(const struct ftr_stacks *stacks, const struct ftr_task *task,
                     const struct ftr_place *place)
{
    for (size_t index = 0; index < stacks->count; index++)
        if (stacks->list[index]->world == task->world &&
            stacks->list[index]->place.path_key == place->path_key)
            return true;
    return false;
}

void ftr_stacks_merge(struct ftr_stacks *stacks, struct ftr_stacks *from)
{
    for (size_t index = 0; index < from->count; index++) {
        const struct ftr_stack *old = from->list[index];
        struct ftr_stack *stack = obtain(stacks, &old->place, old->world, SIZE_MAX);
        for (size_t rank = 0; rank < old->ranks.count; rank++)
            add_rank(stack, old->ranks.ranks[rank]);
    }
    ftr_stacks_free(from);
}

uint64_t ftr_stacks_line_key(const struct ftr_stacks *stacks)
{
    return stacks->count ? stacks->list[0]->place.line_key : 0;
}

uint64_t ftr_stacks_path_key(const struct ftr_stacks *stacks)
{
    uint64_t key = 0;
    for (size_t index = 0; index < stacks->count; index++)
        key += stacks->list[index]->place.path_key;
    return key;
}

void ftr_stacks_name(struct ftr_text *out, const struct ftr_stacks *stacks)
{
    const struct ftr_place *place = &stacks->list[0]->place;
    /* The user's frame is the shared line itself, unless a library made the call. */
    size_t index =
        place->callers ? place->callers : !ftr_users_frame(&place->frames).library_call.location;
    ftr_source_frame_name(out,
                          index < place->own.count ? place->own.all[index] : place->frames.all[0]);
}

static bool names_frame(const char *message, struct ftr_source_frame frame)
{
    struct ftr_text text = {0};
    ftr_source_frame_name(&text, frame);
    const char *name = ftr_phrase_text(ftr_text_string(&text));
    ftr_text_free(&text);
    for (const char *at = message; *name && (at = strstr(at, name)); at++)
        if (!isalnum((unsigned char)at[strlen(name)]))
            return true;
    return false;
}

/* "solve was called from step at a.c:20, from main at a.c:9", for free(); or NULL. */
static char *further_callers(const char *message, const struct ftr_place *place)
{
    const struct ftr_frames *own = &place->own;
    size_t last = place->callers;
    if (!own->count || last >= own->count - 1 || !names_frame(message, own->all[last]))
        return NULL;
    struct ftr_text line = {0};
    if (own->all[last].function)
        ftr_function_shorten(&line, own->all[last].function);
    else
        ftr_source_frame_name(&line, own->all[last]);
    ftr_text_put(&line, " was called");
    size_t told = 0;
    /* A caller that has no name at all tells the reader nothing. */
    for (size_t index = last + 1; index < own->count && told < MAX_TOLD_CALLERS &&
                                  (own->all[index].line || own->all[index].function);
         index++) {
        ftr_text_put(&line, told++ ? ", from " : " from ");
        if (own->all[index].line)
            ftr_source_frame_describe(&line, own->all[index]);
        else
            ftr_function_shorten(&line, own->all[index].function);
    }
    char *text = told ? ftr_strdup(ftr_phrase_text(ftr_text_string(&line))) : NULL;
    ftr_text_free(&line);
    return text;
}

void ftr_stacks_tell(struct ftr_text *message, const struct ftr_stacks *stacks)
{
    struct {
        char *text;
        struct ftr_rank_list ranks;
    } lines[MAX_TOLD + 1] = {0};
    for (size_t index = 0; index < stacks->count; index++) {
        const struct ftr_stack *stack = stacks->list[index];
        char *text = further_callers(ftr_text_string(message), &stack->place);
        size_t at = 0;
        while (text && lines[at].text && strcmp(lines[at].text, text) != 0)
            at++;
        for (size_t rank = 0; text && at < MAX_TOLD && rank < stack->ranks.count; rank++)
            ftr_rank_list_add(&lines[at].ranks, stack->ranks.ranks[rank]);
        if (text && at < MAX_TOLD && !lines[at].text)
            lines[at].text = text;
        else
            free(text);
    }
    for (size_t at = 0; lines[at].text; at++) {
        ftr_text_put(message, "\n");
        if ((at || lines[1].text) && lines[at].ranks.count)
            ftr_text_printf(message, "on %s, ", FTR_PHRASE_LIST(lines[at].ranks));
        ftr_text_put(message, lines[at].text);
        free(lines[at].text);
        free(lines[at].ranks.ranks);
    }
}

void ftr_stacks_emit(const struct ftr_stacks *stacks, struct ftr_emitter *emitter)
{
    ftr_emit_list(emitter, FTR_BLOCK);
    for (size_t index = 0; index < stacks->count; index++) {
        const struct ftr_stack *stack = stacks->list[index];
        ftr_emit_map(emitter, FTR_BLOCK);
        if (stack->world) {
            ftr_emit_key(emitter, "world");
            ftr_emit_int(emitter, stack->world);
        }
        ftr_emit_key(emitter, "ranks");
        ftr_emit_list(emitter, FTR_FLOW);
        for (size_t rank = 0; rank < stack->ranks.count; rank++)
            ftr_emit_int(emitter, stack->ranks.ranks[rank]);
        ftr_emit_end(emitter);
        ftr_emit_key(emitter, "backtrace");
        ftr_render_frames(emitter, &stack->place.frames, FTR_BLOCK);
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
}

void ftr_stacks_free(struct ftr_stacks *stacks)
{
    for (size_t index = 0; index < stacks->count; index++)
        free_stack(stacks->list[index]);
    free(stacks->list);
    *stacks = (struct ftr_stacks){0};
}
