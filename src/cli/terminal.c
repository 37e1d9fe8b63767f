#include "cli/terminal.h"

#include "base/io.h"
#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    PROGRESS_DELAY_NS = 1000000000,
    PROGRESS_PERIOD_NS = 200000000,
    BAR_WIDTH = 30,
};

static struct {
    const char *doing, *units; /* NULL while nothing is to be shown */
    uint64_t total;
    _Atomic uint64_t done;
    int64_t due_ns;
    bool shown;
    pthread_mutex_t lock;
} progress = {.lock = PTHREAD_MUTEX_INITIALIZER};

static bool takes_escapes(int descriptor)
{
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && !strcmp(kind, "dumb"));
}

bool ftr_output_is_shown(void)
{
    struct stat status;
    return fstat(STDOUT_FILENO, &status) || !S_ISREG(status.st_mode);
}

const char *ftr_colour(enum ftr_colour colour)
{
    static const char *const escapes[] = {
        [FTR_PLAIN] = "\033[0m",     [FTR_BOLD] = "\033[1m",   [FTR_RED] = "\033[1;31m",
        [FTR_YELLOW] = "\033[1;33m", [FTR_GREEN] = "\033[32m", [FTR_CYAN] = "\033[36m",
    };
    const char *refusal = getenv("NO_COLOR");
    return (refusal && *refusal) || !takes_escapes(STDOUT_FILENO) ? "" : escapes[colour];
}

static void clear_progress(void)
{
    pthread_mutex_lock(&progress.lock);
    if (progress.shown)
        (void)fputs("\r\033[K", stderr);
    progress.shown = false;
    pthread_mutex_unlock(&progress.lock);
}

void ftr_progress_begin(const char *doing, uint64_t total, const char *units)
{
    progress.doing = takes_escapes(STDERR_FILENO) ? doing : NULL;
    progress.units = units;
    progress.total = total;
    progress.done = 0;
    progress.due_ns = ftr_now_ns(CLOCK_MONOTONIC) + PROGRESS_DELAY_NS;
}

static void show_bar(uint64_t done)
{
    unsigned percent = done < progress.total ? (unsigned)(100 * done / progress.total) : 100;
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '#', percent * BAR_WIDTH / 100);
    (void)fprintf(stderr, "\r%s: [%-*s] %u%%\033[K", progress.doing, BAR_WIDTH, bar, percent);
}

void ftr_progress_add(uint64_t done)
{
    if (!progress.doing)
        return;
    done += atomic_fetch_add(&progress.done, done);
    if (pthread_mutex_trylock(&progress.lock))
        return;
    if (ftr_now_ns(CLOCK_MONOTONIC) >= progress.due_ns) {
        progress.due_ns = ftr_now_ns(CLOCK_MONOTONIC) + PROGRESS_PERIOD_NS;
        progress.shown = true;
        if (!progress.units)
            show_bar(done);
        else if (progress.total)
            (void)fprintf(stderr, "\r%s: %" PRIu64 " of %" PRIu64 " %s\033[K", progress.doing, done,
                          progress.total, progress.units);
        else
            (void)fprintf(stderr, "\r%s: %" PRIu64 " %s\033[K", progress.doing, done,
                          progress.units);
    }
    pthread_mutex_unlock(&progress.lock);
}

void ftr_progress_end(void)
{
    clear_progress();
    progress.doing = NULL;
}

FTR_PRINTF(2, 0) static void say(FILE *stream, const char *format, va_list values)
{
    char *message = ftr_vformat(format, values);
    struct ftr_text line = {0};
    ftr_text_put(&line, stream == stderr ? "fitrace: " : "");
    ftr_text_printable(&line, message, strlen(message));
    ftr_text_put(&line, "\n");
    clear_progress();
    (void)fputs(ftr_text_string(&line), stream);
    ftr_text_free(&line);
    free(message);
}

void ftr_note(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say(stdout, format, values);
    va_end(values);
}

void ftr_warn(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say(stderr, format, values);
    va_end(values);
}

void ftr_warn_of_each(const char *lines, size_t size)
{
    for (size_t start = 0, end = 0; end < size; end++) {
        if (lines[end] != '\n')
            continue;
        ftr_warn("%.*s", (int)(end - start), lines + start);
        start = end + 1;
    }
}

void ftr_fail(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say(stderr, format, values);
    va_end(values);
    exit(FTR_EXIT_TROUBLE);
}

void ftr_print(struct ftr_text *text)
{
    if (progress.shown && ftr_output_is_shown())
        clear_progress();
    if (text->size)
        (void)fwrite(text->data, 1, text->size, stdout);
    text->size = 0;
    if (!fflush(stdout) && !ferror(stdout))
        return;
    if (errno == EPIPE) /* only where the caller ignores SIGPIPE */
        _exit(FTR_EXIT_FINE);
    ftr_warn("cannot write the output: %s", strerror(errno));
    _exit(FTR_EXIT_TROUBLE);
}
