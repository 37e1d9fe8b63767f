#include "record/python/careful.h"

#include "record/python/interpreter.h"
#include "record/runtime/libc.h"
#include <errno.h>
#include <pthread.h>
#include <setjmp.h>

enum {
    TYPE_IS_TEXT = 1 << 28,
    STATE_COMPACT = 1 << 5,
    STATE_ASCII = 1 << 6,
    LONGEST_CHARACTER = 4,
};

static __thread sigjmp_buf *volatile escape __attribute__((tls_model("initial-exec")));

bool ftr_python_try(void (*read)(void *argument), void *argument)
{
    sigjmp_buf here, *outer = escape;
    if (sigsetjmp(here, false)) {
        escape = outer;
        return false;
    }
    escape = &here;
    read(argument);
    escape = outer;
    return true;
}

bool ftr_python_try_anywhere(void (*read)(void *argument), void *argument)
{
    int saved_errno = errno;
    sigset_t faults = ftr_signal_set(SIGSEGV, SIGBUS), mask;
    pthread_sigmask(SIG_UNBLOCK, &faults, &mask);
    bool whole = ftr_python_try(read, argument);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    errno = saved_errno;
    return whole;
}

void ftr_python_catch(const siginfo_t *info, const ucontext_t *context)
{
    if (!escape || info->si_code <= 0 || (info->si_signo != SIGSEGV && info->si_signo != SIGBUS))
        return;
    pthread_sigmask(SIG_SETMASK, &context->uc_sigmask, NULL);
    siglongjmp(*escape, 1);
}

static char *put_character(char *out, uint32_t character)
{
    if (character < 0x80 || character - 0xdc80 < 0x80) {
        *out++ = (char)character;
        return out;
    }
    unsigned more = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    *out++ = (char)(0xff80 >> more | character >> 6 * more);
    while (more--)
        *out++ = (char)(0x80 | (character >> 6 * more & 0x3f));
    return out;
}

__attribute__((no_sanitize("address", "thread"))) size_t ftr_python_text(const char *object,
                                                                         char *out, size_t room)
{
    char *at = out;
    if (object &&
        FTR_PY_READ(uint64_t, ftr_python_type_of(object), FTR_PY_TYPE_FLAGS) & TYPE_IS_TEXT) {
        const struct ftr_python_layout *layout = &ftr_python.layout;
        unsigned state = FTR_PY_READ(uint8_t, object, FTR_PY_TEXT_STATE), width = state >> 2 & 7;
        const char *data = !(state & STATE_COMPACT) ? FTR_PY_POINTER(object, layout->text_size)
                           : state & STATE_ASCII    ? object + layout->ascii_size
                                                    : object + layout->text_size;
        size_t count = width ? FTR_PY_READ(size_t, object, FTR_PY_OBJECT_SIZE) : 0;
        for (size_t i = 0; i < count && (size_t)(at - out) + LONGEST_CHARACTER < room; i++)
            at = put_character(at, width == 1   ? FTR_PY_READ(uint8_t, data, i)
                                   : width == 2 ? FTR_PY_READ(uint16_t, data, 2 * i)
                                                : FTR_PY_READ(uint32_t, data, 4 * i));
    }
    *at = '\0';
    return (size_t)(at - out);
}
