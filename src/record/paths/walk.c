#include "record/paths/walk.h"

#include "record/encoding/define.h"
#include "record/loader/loaded.h"
#include <link.h>
#include <sys/auxv.h>
#include <sys/param.h>

enum {
    PAGE_BITS = 12,      /* the smallest page */
    START_UP_FRAMES = 2, /* the most that the C library has above main() or a thread's function */
};

enum step_kind {
    UNLEARNT,
    FOLLOWS_RULE,
    DEAD_END,    /* code without unwind tables, or made at run time */
    OUTERMOST,   /* the first frame of a thread or of a user-level context */
    ENTRY_POINT, /* the first frame of the process */
    NO_CODE,     /* what a hand-made context left where a return address would be */
};

/* What a thread knows of one code address. */
struct ftr_step {
    struct ftr_step *next;
    uintptr_t address;
    uint64_t code;
    struct ftr_rule rule;
    uint8_t kind;
    bool exact, is_own, is_libc;
};

/* Pointer authentication signs saved return addresses in their top bits. */
static uintptr_t without_signature(uintptr_t address)
{
#ifdef __aarch64__
    register uintptr_t link __asm__("x30") = address;
    __asm__("hint 7" : "+r"(link)); /* xpaclri */
    return link;
#else
    return address;
#endif
}

static bool may_follow_call(uintptr_t address)
{
    if (!ftr_is_readable(address - 8) || !ftr_is_readable(address - 1))
        return false;
#ifdef __aarch64__
    uint32_t before = ((const uint32_t *)address)[-1];
    return before >> 26 == 0x25 || (before & 0xfefff000) == 0xd63f0000; /* bl, blr, blraa */
#else
    const uint8_t *end = (const uint8_t *)address;
    for (int size = 2; size <= 7; size++)
        if (end[-size] == 0xff && (end[1 - size] & 0x38) == 0x10)
            return true;
    return end[-5] == 0xe8;
#endif
}

/* makecontext() and its like store the start of a function as the first return address. The rule of
 * the instruction before it belongs to other code. */
static bool is_context_start(const struct ftr_loaded *file, uintptr_t address)
{
    struct ftr_rule rule;
    uintptr_t start;
    return ftr_rule_find(file->unwind_index, address, &rule, &start) && start == address &&
           !rule.is_signal && !may_follow_call(address);
}

static void learn(struct ftr_step *step)
{
    uintptr_t instruction = step->address - !step->exact;
    uintptr_t start;
    struct ftr_loaded file;
    step->code = ftr_define_code((const void *)step->address, step->exact);
    step->is_own = step->is_libc = false;
    if (!ftr_loaded_find((const void *)instruction, &file) || !file.executable) {
        bool is_code = step->exact || may_follow_call(step->address);
        step->kind = is_code ? DEAD_END : NO_CODE;
        return;
    }
    step->is_own = file.exports.dynamic == _DYNAMIC;
    step->is_libc = ftr_export_named(file.exports, "gnu_get_libc_version");
    if (!step->exact && is_context_start(&file, step->address))
        step->kind = OUTERMOST;
    else if (!ftr_rule_find(file.unwind_index, instruction, &step->rule, &start))
        step->kind = DEAD_END;
    else if (step->rule.return_address.base != FTR_BASE_UNDEFINED)
        step->kind = FOLLOWS_RULE;
    else
        step->kind = start == getauxval(AT_ENTRY) ? ENTRY_POINT : OUTERMOST;
}

/* NULL if memory ran out, or the address is not one of code. */
static const struct ftr_step *step_at(struct ftr_walk *walk, uintptr_t address, bool exact)
{
    struct ftr_step **bucket = &walk->steps[ftr_mix(address, 0) % FTR_STEP_BUCKETS],
                    *step = *bucket;
    while (step && (step->address != address || step->exact != exact))
        step = step->next;
    if (!step) {
        struct ftr_step learnt = {.next = *bucket, .address = address, .exact = exact};
        learn(&learnt);
        if (learnt.kind == NO_CODE || !(step = ftr_arena_take(&walk->thread->arena, sizeof *step)))
            return NULL;
        *step = learnt;
        *bucket = step;
    } else if (step->kind == UNLEARNT) {
        learn(step);
    }
    return step->kind == NO_CODE ? NULL : step;
}

void ftr_walk_forget(struct ftr_thread *thread)
{
    for (size_t i = 0; thread->walk && i < FTR_STEP_BUCKETS; i++)
        for (struct ftr_step *step = thread->walk->steps[i]; step; step = step->next)
            step->kind = UNLEARNT;
}

/* Hand-written code may have wrong tables, so no page is read before it is tested. */
__attribute__((no_sanitize_address)) static bool load(struct ftr_walk *walk, const uintptr_t *slot,
                                                      uintptr_t *value)
{
    uintptr_t page = (uintptr_t)slot >> PAGE_BITS;
    if ((uintptr_t)slot % sizeof *slot || walk->check_count == FTR_MAX_CHECKS ||
        (page != walk->readable_page && !ftr_is_readable((uintptr_t)slot)))
        return false;
    walk->readable_page = page;
    walk->reads_own_frames |= (uintptr_t)slot < walk->first_stack;
    *value = *slot;
    walk->checks[walk->check_count++] = (struct ftr_stack_check){slot, *value};
    return true;
}

/* Returns NULL if the address cannot be known. */
__attribute__((no_sanitize_address)) static const uintptr_t *
evaluate(struct ftr_walk *walk, struct ftr_rule_address address, uintptr_t cfa)
{
    uintptr_t base = address.base == FTR_BASE_STACK_POINTER ? walk->stack
                     : address.base == FTR_BASE_CFA         ? cfa
                                                            : 0;
    if (address.base < FTR_SAVED_POINTERS) {
        struct ftr_saved_pointer *saved = &walk->saved[address.base];
        if (saved->checked)
            base = *saved->slot;
        else
            saved->checked = saved->slot && load(walk, saved->slot, &base);
    }
    return base ? (const uintptr_t *)(base + (uintptr_t)address.offset) : NULL;
}

static bool end(struct ftr_walk *walk, bool cut)
{
    walk->step = NULL;
    walk->path.cut = cut;
    return false;
}

static bool arrive(struct ftr_walk *walk, const uintptr_t *return_slot, uintptr_t cfa, bool exact)
{
    uintptr_t address;
    if (!return_slot || !load(walk, return_slot, &address))
        return end(walk, true);
    if (!address)
        return end(walk, false);
    walk->stack = cfa;
    walk->step = step_at(walk, without_signature(address), exact);
    return walk->step || end(walk, true);
}

static bool step_out(struct ftr_walk *walk)
{
    if (walk->step->kind != FOLLOWS_RULE)
        return end(walk, walk->step->kind == DEAD_END);
    const struct ftr_rule *rule = &walk->step->rule;
    uintptr_t cfa = (uintptr_t)evaluate(walk, rule->cfa, 0);
    uintptr_t pointer =
        rule->cfa.base == FTR_BASE_FRAME_POINTER ? cfa - (uintptr_t)rule->cfa.offset : 0;
    if (!cfa || (rule->cfa_is_stored && !load(walk, (const uintptr_t *)cfa, &cfa)))
        return end(walk, true);
    if (cfa <= walk->stack && !rule->is_signal) /* a handler may have a stack of its own */
        return end(walk, true);
    struct ftr_path_frame *last =
        walk->path.count ? &walk->path.frames[walk->path.count - 1] : NULL;
    if (last && last->stack == walk->stack) {
        last->cfa = rule->is_signal ? last->stack : cfa;
        last->pointer = pointer;
    }
    const uintptr_t *return_slot = evaluate(walk, rule->return_address, cfa);
    const uintptr_t *slots[FTR_SAVED_POINTERS];
    for (size_t i = 0; i < FTR_SAVED_POINTERS; i++)
        slots[i] = evaluate(walk, rule->saved[i], cfa);
    for (size_t i = 0; i < FTR_SAVED_POINTERS; i++)
        if (rule->saved[i].base != FTR_BASE_UNCHANGED)
            walk->saved[i] = (struct ftr_saved_pointer){slots[i], false};
    return arrive(walk, return_slot, cfa, rule->is_signal);
}

struct ftr_walk *ftr_walk_begin(struct ftr_thread *thread, struct ftr_walk_start start,
                                const void *address, uintptr_t stack)
{
    if (!thread->walk && !(thread->walk = ftr_arena_take(&thread->arena, sizeof *thread->walk)))
        return NULL;
    struct ftr_walk *walk = thread->walk;
    walk->thread = thread;
    walk->check_count = 0;
    walk->readable_page = (uintptr_t)start.record >> PAGE_BITS;
    walk->saved[FTR_BASE_FRAME_POINTER] = (struct ftr_saved_pointer){start.record, false};
    walk->saved[FTR_BASE_SECOND_POINTER] = (struct ftr_saved_pointer){0};
    walk->path.cut = false;
    walk->path.count = 0;
    bool reached = arrive(walk, start.record + 1, start.cfa, false);
    while (reached && walk->stack < stack)
        reached = step_out(walk);
    if (!reached || walk->stack != stack || walk->step->address != (uintptr_t)address)
        end(walk, true);
    walk->own_checks = walk->check_count;
    walk->first_stack = stack;
    walk->reads_own_frames = false;
    uint64_t code = walk->step ? walk->step->code : ftr_define_code(address, false);
    walk->path.frames[0] =
        (struct ftr_path_frame){.code = code, .address = address, .stack = stack};
    walk->path.count = 1;
    return walk;
}

bool ftr_walk_on(struct ftr_walk *walk)
{
    do {
        if (!walk->step || !step_out(walk))
            return false;
    } while (walk->step->is_own);
    if (walk->path.count == FTR_MAX_PATH)
        return end(walk, true);
    walk->path.frames[walk->path.count++] =
        (struct ftr_path_frame){.code = walk->step->code,
                                .address = (const void *)walk->step->address,
                                .stack = walk->stack};
    return true;
}

void ftr_walk_finish(struct ftr_walk *walk)
{
    struct ftr_path *path = &walk->path;
    size_t in_libc = 0;
    uint16_t checks[FTR_MAX_PATH]; /* how many had been made on reaching each frame */
    while (ftr_walk_on(walk)) {
        const struct ftr_step *step = walk->step;
        bool is_entry_point = step->kind == ENTRY_POINT;
        checks[path->count - 1] = (uint16_t)walk->check_count;
        if (!is_entry_point)
            in_libc = step->is_libc && !step->rule.is_signal ? in_libc + 1 : 0;
        if (!is_entry_point && step->kind != OUTERMOST)
            continue;
        path->count -= MIN(in_libc, START_UP_FRAMES) + is_entry_point;
        /* The frames that called main() stay for as long as the process does. Once the innermost
         * of them is found in its place, the others need no check. */
        if (is_entry_point)
            walk->check_count = checks[path->count];
    }
}
