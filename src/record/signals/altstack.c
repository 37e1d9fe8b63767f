#include "record/signals/altstack.h"

#include "record/runtime/libc.h"
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/auxv.h>
#include <unistd.h>

/* fitrace needs little of it, but the program's SA_ONSTACK handlers now run here too. Pages that
 * are never touched cost nothing. */
enum {
    STACK_SIZE = 512 << 10,
    SPARE_STACKS = 16,
    USUAL_SIGNAL_FRAME = 5 << 10, /* for kernels that do not state its size */
    ROOM_FOR_HANDLER = 1 << 10,
};

static pthread_key_t release_key;
static _Atomic bool started, has_unsound_stack;
static void *_Atomic spares[SPARE_STACKS]; /* save short-lived threads three system calls */
static __thread void *own_stack __attribute__((tls_model("initial-exec")));

static void *take_stack(void)
{
    for (size_t i = 0; i < SPARE_STACKS; i++) {
        void *stack = spares[i];
        if (stack && atomic_compare_exchange_strong(&spares[i], &stack, NULL))
            return stack;
    }
    return ftr_stack_map(STACK_SIZE);
}

static void give_back(void *stack)
{
    for (size_t i = 0; i < SPARE_STACKS; i++) {
        void *none = NULL;
        if (atomic_compare_exchange_strong(&spares[i], &none, stack))
            return;
    }
    ftr_stack_unmap(stack, STACK_SIZE);
}

static bool is_own(const stack_t *stack)
{
    return own_stack && stack->ss_sp == own_stack;
}

static void release(void *stack)
{
    stack_t current;
    if (ftr_libc_sigaltstack(NULL, &current) ||
        (is_own(&current) && ftr_libc_sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL)))
        return; /* the thread is ending on it */
    own_stack = NULL;
    give_back(stack);
}

static void install(void)
{
    ftr_libc_sigaltstack(&(stack_t){.ss_sp = own_stack, .ss_size = STACK_SIZE}, NULL);
}

void ftr_altstack_provide(void)
{
    if (!started || own_stack)
        return;
    int saved = errno;
    stack_t current;
    if (ftr_libc_sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE) {
        void *stack = take_stack();
        if (stack && pthread_setspecific(release_key, stack) == 0) {
            own_stack = stack;
            install();
        } else if (stack) {
            give_back(stack);
        }
    }
    errno = saved;
}

void ftr_altstack_start(void)
{
    started = pthread_key_create(&release_key, release) == 0;
    ftr_altstack_provide();
}

/* A thread's stack ends at its descriptor, and the main thread's at the program's arguments. */
static bool is_local_variable(uintptr_t address)
{
    uintptr_t end = gettid() == getpid() ? getauxval(AT_EXECFN) : pthread_self();
    return address >= (uintptr_t)__builtin_frame_address(0) && address < end;
}

static bool is_sound(const stack_t *stack)
{
    int saved = errno;
    size_t frame = getauxval(AT_MINSIGSTKSZ) ?: USUAL_SIGNAL_FRAME;
    errno = saved;
    return stack->ss_size >= frame + ROOM_FOR_HANDLER &&
           !is_local_variable((uintptr_t)stack->ss_sp);
}

bool ftr_altstacks_are_sound(void)
{
    return !has_unsound_stack;
}

int ftr_altstack_change(const stack_t *stack, stack_t *old)
{
    bool disables = stack && stack->ss_flags & SS_DISABLE;
    if (stack && !disables && !is_sound(stack))
        has_unsound_stack = true;
    if (ftr_libc_sigaltstack(stack, old))
        return -1;
    if (old && is_own(old))
        *old = (stack_t){.ss_flags = SS_DISABLE};
    if (disables && own_stack)
        install();
    return 0;
}
