#include "record/say.h"

#include "record/identity/rank.h"
#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool ftr_write_quietly(int descriptor, const void *bytes, size_t size)
{
    sigset_t raised, mask, pending;
    sigemptyset(&raised);
    sigaddset(&raised, SIGPIPE);
    sigaddset(&raised, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &raised, &mask);
    sigpending(&pending);
    ssize_t written;
    do
        written = write(descriptor, bytes, size);
    while (written < 0 && errno == EINTR);
    int error = errno;
    int ours = error == EPIPE ? SIGPIPE : SIGXFSZ;
    if (written < 0 && (error == EPIPE || error == EFBIG) && !sigismember(&pending, ours)) {
        sigemptyset(&raised);
        sigaddset(&raised, ours);
        sigtimedwait(&raised, NULL, &(struct timespec){0});
    }
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    errno = error;
    return written == (ssize_t)size;
}

/* ASCII's controls, and in UTF-8 the C1 controls, line separators and bidirectional overrides. */
static size_t control_size(const unsigned char *at)
{
    if (at[0] < 0x20 || at[0] == 0x7f)
        return 1;
    if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f)
        return 2;
    bool steers = at[0] == 0xe2 && ((at[1] == 0x80 && at[2] >= 0xa8 && at[2] <= 0xae) ||
                                    (at[1] == 0x81 && at[2] >= 0xa6 && at[2] <= 0xa9));
    return steers ? 3 : 0;
}

void ftr_say(const char *format, ...)
{
    int saved_errno = errno;
    char line[2048]; /* within PIPE_BUF, so that ranks' lines never interleave */
    int prefix = snprintf(line, sizeof line, "[fitrace rank %d] ", ftr_rank());
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + prefix, sizeof line - (size_t)prefix, format, arguments);
    va_end(arguments);
    size_t size = strlen(line);
    for (size_t i = 0; i < size; i++)
        memset(line + i, '?', control_size((const unsigned char *)line + i));
    line[size] = '\n';
    ftr_write_quietly(STDERR_FILENO, line, size + 1);
    errno = saved_errno;
}

void ftr_say_journal_deleted(void)
{
    static atomic_flag said = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&said))
        ftr_say("the trace stops here: its journal was deleted");
}
