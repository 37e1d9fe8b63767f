#include "record/runtime/message.h"

#include "base/escape.h"
#include "record/runtime/libc.h"
#include "record/runtime/state.h"
#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool ftr_write_quietly(int descriptor, const void *bytes, size_t size)
{
    sigset_t raised = ftr_signal_set(SIGPIPE, SIGXFSZ), mask, pending;
    pthread_sigmask(SIG_BLOCK, &raised, &mask);
    sigpending(&pending);
    ssize_t written;
    do
        written = write(descriptor, bytes, size);
    while (written < 0 && errno == EINTR);
    int error = errno;
    int ours = error == EPIPE ? SIGPIPE : SIGXFSZ;
    if (written < 0 && (error == EPIPE || error == EFBIG) && !sigismember(&pending, ours)) {
        raised = ftr_signal_set(ours, ours);
        sigtimedwait(&raised, NULL, &(struct timespec){0});
    }
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    errno = error;
    return written == (ssize_t)size;
}

void ftr_print_message(const char *format, ...)
{
    int saved_errno = errno;
    char text[2048], line[2048]; /* within PIPE_BUF, so that ranks' lines never interleave */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    size_t size = (size_t)snprintf(line, sizeof line, "[fitrace rank %d] ", ftr_rank());
    for (size_t at = 0, end = strlen(text); at < end && size + FTR_ESCAPE_ROOM < sizeof line;) {
        at += ftr_escape_character(line + size, text + at, end - at, false);
        size += strlen(line + size);
    }
    line[size] = '\n';
    ftr_write_quietly(STDERR_FILENO, line, size + 1);
    errno = saved_errno;
}
