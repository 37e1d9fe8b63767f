/* Follows the loaded value from register to register. Losing track of it can only hide a fault. */
#include "record/watch/load_need.h"

#include "record/crash/unwind.h"
#include "record/watch/x86.h"

#ifdef __x86_64__

enum {
    MAX_STEPS = 64,
    PAGE = 4096,
    PROLOGUE = 16,

    /* The bits of a set of places. General registers come first, by their numbers. */
    FIRST_VECTOR = 16,
    FLAGS = 32,
    LOADED = 33, /* the memory that the load read */
};

#define PLACE(number) (UINT64_C(1) << (number))

struct walk {
    const ucontext_t *context;
    const uint8_t *at; /* the next instruction; NULL once `need` is known */
    uintptr_t readable_page;
    uint64_t holders; /* the places that hold the value, or something made from it */
    bool has_looped;  /* it took a branch back, on trial */
    enum ftr_load_need need;
};

static void conclude(struct walk *walk, enum ftr_load_need need)
{
    walk->at = NULL;
    walk->need = need;
}

/* Such a function may keep a value on the stack only for want of a register. It saves r15, or has
 * no frame pointer. Code built with -O0 keeps the program's own variables there. */
static bool may_be_spill(const struct walk *walk, const uint8_t *modrm, const struct ftr_x86 *code)
{
    unsigned base = (*modrm & 7) == 4 ? modrm[1] & 7 : *modrm & 7;
    if (code->extends & FTR_EXTENDS_BASE || !(base == 4 || (base == 5 && *modrm >> 6)))
        return false;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const void *start = (const void *)ftr_function_start(walk->at);
    return base == 4 || !start || memmem(start, PROLOGUE, "\x41\x57", 2);
}

static bool is_comparison(const struct ftr_x86 *code, unsigned variant)
{
    if (code->map)
        return code->map == 1 && ftr_x86_is_among(code->opcode, "\x2e\x2f");
    return ftr_x86_is_among(code->opcode, "\x38\x39\x3a\x3b\x84\x85") ||
           (ftr_x86_is_among(code->opcode, "\x80\x81\x83") && variant == 7) ||
           (ftr_x86_is_among(code->opcode, "\xf6\xf7") && !variant);
}

/* And, or and blends, with which code chooses without a branch. */
static bool may_choose(const struct ftr_x86 *code)
{
    static const char *const opcodes[] = {"\x08\x09\x0a\x0b\x20\x21\x22\x23\x84\x85",
                                          "\x54\x55\x56\xdb\xdf\xeb", "\x10\x14\x15\xf2",
                                          "\x02\x0c\x0d\x0e\x4a\x4b\x4c"};
    return code->evex || code->map > 3 || ftr_x86_is_among(code->opcode, opcodes[code->map]);
}

/* The two operands that a ModRM byte names. `other` is empty for memory but the load's. */
struct operands {
    uint64_t reg, other;
};

static struct operands operands_of(const struct walk *walk, const struct ftr_x86 *code,
                                   uint8_t modrm)
{
    static const char *const without_reg[] = {
        "\x80\x81\x83\xc0\xc1\xc6\xc7\xd0\xd1\xd2\xd3\xf6\xf7\xfe\xff", "\x71\x72\x73\xba"};
    uint8_t opcode = code->opcode;
    unsigned reg = (modrm >> 3 & 7) + (code->extends & FTR_EXTENDS_REGISTER ? 8 : 0);
    unsigned other = (modrm & 7) + (code->extends & FTR_EXTENDS_BASE ? 8 : 0);
    if (ftr_x86_is_vector(code)) {
        bool sse = code->map == 1;
        reg += sse && ftr_x86_is_among(opcode, "\x2c\x2d\xd7") ? 0 : FIRST_VECTOR;
        bool is_general =
            sse ? ftr_x86_is_among(opcode, "\x2a\x6e\xc4") ||
                      (opcode == 0x7e && code->prefix != 0xf3)
                : code->map == 3 && ftr_x86_is_among(opcode, "\x14\x15\x16\x17\x20\x22");
        other += is_general ? 0 : FIRST_VECTOR;
    }
    return (struct operands){
        code->map < 2 && ftr_x86_is_among(opcode, without_reg[code->map]) ? 0 : PLACE(reg),
        modrm >> 6 == 3 ? PLACE(other) : walk->holders & PLACE(LOADED)};
}

static void assign(struct walk *walk, uint64_t places, bool holds)
{
    walk->holders = holds ? walk->holders | places : walk->holders & ~places;
}

static void compute(struct walk *walk, const struct ftr_x86 *code, const uint8_t *modrm)
{
    struct operands named = operands_of(walk, code, *modrm);
    bool moves = ftr_x86_is_move(code), vector = ftr_x86_is_vector(code);
    bool compares = is_comparison(code, *modrm >> 3 & 7);
    bool to_other = ftr_x86_is_store(code, *modrm) || !named.reg;
    uint64_t target = to_other ? named.other : named.reg;
    uint64_t sources = (to_other ? named.reg : named.other) | (moves ? 0 : target);
    if (code->third && vector && !moves && !compares && code->map == 1)
        sources = named.other | PLACE(code->third);
    bool holds = walk->holders & sources, is_one_operand = named.reg == named.other;

    if (code->map == 1 && code->opcode >> 4 == 9) { /* setcc */
        assign(walk, named.other, walk->holders & PLACE(FLAGS));
    } else if (code->map == 1 && code->opcode >> 4 == 4) { /* cmov */
        if (holds && !(walk->holders & PLACE(FLAGS)))
            conclude(walk, FTR_NEED_IF_CHOSEN);
    } else if (holds && !is_one_operand && may_choose(code)) {
        conclude(walk, FTR_NEED_UNKNOWN);
    } else if (compares) {
        assign(walk, PLACE(FLAGS), holds);
    } else if (holds && !target && !(moves && may_be_spill(walk, modrm, code))) {
        conclude(walk, FTR_NEED_CERTAIN);
    } else {
        bool clears = is_one_operand && ftr_x86_is_among(code->opcode, "\x31\x33\x57\xef");
        assign(walk, target | (moves || vector ? 0 : PLACE(FLAGS)), holds && !clears);
    }
}

static const uint8_t *target_of(const uint8_t *operand, bool is_short)
{
    int32_t distance = *operand < 0x80 ? *operand : *operand - 0x100;
    if (!is_short)
        memcpy(&distance, operand, sizeof distance);
    return operand + (is_short ? 1 : 4) + distance;
}

/* A branch back may close a loop whose every round makes the load. */
static void branch(struct walk *walk, const uint8_t *target)
{
    if (walk->holders & PLACE(FLAGS)) {
        conclude(walk, FTR_NEED_CERTAIN);
    } else if (target < walk->at && !walk->has_looped) {
        walk->has_looped = true;
        walk->holders = 0;
        walk->at = target;
    } else {
        conclude(walk, FTR_NEED_IF_CHOSEN);
    }
}

/* The commonest instructions that have no ModRM byte. */
static void step_plain(struct walk *walk, const struct ftr_x86 *code, const uint8_t *after)
{
    uint8_t opcode = code->opcode;
    uint64_t named = PLACE((opcode & 7) + (code->extends & FTR_EXTENDS_BASE ? 8 : 0));
    size_t word = code->prefix == 0x66 ? 2 : 4;
    if (opcode == 0xe9 || opcode == 0xeb) {
        walk->at = target_of(after, opcode == 0xeb);
        if (ftr_function_start(walk->at + 1) == (uintptr_t)walk->at) /* a tail call */
            conclude(walk, FTR_NEED_CERTAIN);
    } else if (opcode >> 3 == 0xb8 >> 3) { /* a move of a constant */
        assign(walk, named, false);
        walk->at = after + (code->extends & FTR_EXTENDS_SIZE ? 8 : word);
    } else if ((opcode < 0x40 && (opcode & 6) == 4) || opcode == 0xa8 || opcode == 0xa9) {
        assign(walk, PLACE(FLAGS), walk->holders & PLACE(0)); /* rax with a constant */
        walk->at = after + (opcode & 1 ? word : 1);
    } else if (opcode >> 4 == 5 || ftr_x86_is_among(opcode, "\x90\x98\xc9")) {
        assign(walk, opcode >> 3 == 0x58 >> 3 ? named : 0, false); /* pop */
        walk->at = after;
    } else {
        conclude(walk, FTR_NEED_UNKNOWN);
    }
}

static void step(struct walk *walk)
{
    const uint8_t *at = walk->at;
    if (ftr_x86_is_among(at[0], "\x2e\x3e\x64") ||
        (at[0] == 0x66 && ftr_x86_is_among(at[1], "\x2e\x66"))) {
        walk->at++; /* a segment or padding */
        return;
    }
    struct ftr_x86 code;
    const uint8_t *after = ftr_x86_read_opcode(at, &code);
    uintptr_t unused;
    if (!code.map && (ftr_x86_is_among(code.opcode, "\xc3\xe8") ||
                      (code.opcode == 0xff && (*after >> 3 & 7) >= 2 && (*after >> 3 & 7) <= 4))) {
        conclude(walk, FTR_NEED_CERTAIN); /* a return, a call, or a jump that stands for one */
    } else if (code.map < 2 && code.opcode >> 4 == 7 + code.map) {
        branch(walk, target_of(after, !code.map));
    } else if (ftr_x86_has_operands(&code)) {
        if (code.map != 1 || !ftr_x86_is_among(code.opcode, "\x18\x1e\x1f")) /* those do nothing */
            compute(walk, &code, after);
        if (walk->at)
            walk->at = ftr_x86_read_operands(after, &code, walk->context, &unused);
    } else if (!code.map) {
        step_plain(walk, &code, after);
    } else {
        walk->at = code.opcode == 0x77 ? after : NULL; /* vzeroupper */
    }
}

static bool can_read_next(struct walk *walk)
{
    uintptr_t first = (uintptr_t)walk->at, last = first + FTR_X86_LONGEST;
    if (first / PAGE == walk->readable_page && last / PAGE == walk->readable_page)
        return true;
    walk->readable_page = first / PAGE;
    return ftr_is_readable(first) && ftr_is_readable(last);
}

enum ftr_load_need ftr_load_need_of(const uint8_t *load, const ucontext_t *context)
{
    struct walk walk = {context, .at = load, .holders = PLACE(LOADED)};
    for (int steps = 0; walk.at && steps < MAX_STEPS && can_read_next(&walk); steps++) {
        step(&walk);
        walk.holders &= ~PLACE(LOADED);
        if (steps && (uintptr_t)walk.at == (uintptr_t)FTR_CONTEXT_PC(context))
            return FTR_NEED_CERTAIN;
    }
    return walk.has_looped ? FTR_NEED_IF_CHOSEN : walk.need;
}

#else

enum ftr_load_need ftr_load_need_of(const uint8_t *load FTR_UNUSED,
                                    const ucontext_t *context FTR_UNUSED)
{
    return FTR_NEED_UNKNOWN;
}

#endif
