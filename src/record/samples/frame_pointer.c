#include "record/samples/frame_pointer.h"

#if defined(__x86_64__)

#include "record/loader/loaded.h"
#include "record/runtime/proc.h"
#include <string.h>

enum {
    PAGE = 4096,
    SEARCHED_BYTES = 256 << 10,
    CALL = 0xe8,
    BOUND_PREFIX = 0xf2,
};

/* Only from a loaded file: other memory may be a device's, or be unmapped at any moment. */
static bool read_loaded(uintptr_t address, void *bytes, size_t size)
{
    struct ftr_loaded file;
    return ftr_loaded_find((const void *)address, &file) && file.readable &&
           ftr_read_memory(address, bytes, size);
}

/* The address that the four bytes before an instruction's end refer to. */
static uintptr_t operand(uintptr_t end, const uint8_t *bytes)
{
    int32_t distance;
    memcpy(&distance, bytes, sizeof distance);
    return end + (uintptr_t)(intptr_t)distance;
}

static uintptr_t pointer_at(uintptr_t address)
{
    uintptr_t pointer;
    return read_loaded(address, &pointer, sizeof pointer) ? pointer : 0;
}

/* Where an entry of a PLT jumps to, or 0. */
static uintptr_t jump_target(uintptr_t entry)
{
    static const uint8_t endbr64[] = {0xf3, 0x0f, 0x1e, 0xfa}, jump[] = {0xff, 0x25};
    uint8_t code[11];
    if (!read_loaded(entry, code, sizeof code))
        return 0;
    size_t at = memcmp(code, endbr64, sizeof endbr64) == 0 ? sizeof endbr64 : 0;
    at += code[at] == BOUND_PREFIX;
    if (memcmp(code + at, jump, sizeof jump) != 0)
        return 0;
    return pointer_at(operand(entry + at + 6, code + at + sizeof jump));
}

static bool follows_call_to(uintptr_t address, uintptr_t function)
{
    static const uint8_t call_through_got[] = {0xff, 0x15};
    uint8_t code[6];
    if (address < PAGE || address >> 47 || !read_loaded(address - sizeof code, code, sizeof code))
        return false;
    uintptr_t target = operand(address, code + 2);
    if (code[1] == CALL)
        return target == function || jump_target(target) == function;
    return memcmp(code, call_through_got, sizeof call_through_got) == 0 &&
           pointer_at(target) == function;
}

bool ftr_frame_pointer_recover(ucontext_t *context, struct ftr_stack_frame frame)
{
    uintptr_t function = ftr_function_start(frame.code), found = 0, slot = 0;
    uintptr_t words[PAGE / sizeof(uintptr_t)];
    for (uintptr_t at = frame.stack; function && at - frame.stack < SEARCHED_BYTES;) {
        size_t count = (PAGE - at % PAGE) / sizeof *words;
        if (!count || !ftr_read_memory(at, words, count * sizeof *words))
            break;
        for (size_t i = 0; i < count; i++, at += sizeof *words) {
            /* A function that realigns its stack keeps a copy of its return address. */
            if (words[i] == found || !follows_call_to(words[i], function))
                continue;
            if (found)
                return false; /* one of them may be left over from an earlier call */
            found = words[i];
            slot = at;
        }
    }
    context->uc_mcontext.gregs[REG_RBP] = (greg_t)(slot - sizeof slot);
    return found;
}

#else

/* On arm64 a frame is found from the stack pointer, unless its size varies. */
bool ftr_frame_pointer_recover(ucontext_t *context FTR_UNUSED,
                               struct ftr_stack_frame frame FTR_UNUSED)
{
    return false;
}

#endif
