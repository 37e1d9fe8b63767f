/* Sees the fatal errors of MPICH and its relatives. Their fatal path is not exported, and a handler
 * in place of a predefined one cannot act exactly as that would. But the path prints the error
 * before it ends the job, so fitrace reads what the library writes to stderr, and changes nothing:
 *
 *     Abort(CODE) on node 0 (rank 0 in comm 0): Fatal error in FUNCTION: MESSAGE
 *     Abort(CODE) on node 0 (rank 0 in comm 0): I/O error: MESSAGE
 *
 * The ch3 device prints only what follows the first colon. */
#include "mpi/errors/event.h"
#include "mpi/errors/fatal.h"
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PREDEFINED_CLASSES = 128
};

static const char *after(const char *text, const char *part)
{
    const char *found = text ? strstr(text, part) : NULL;
    return found ? found + strlen(part) : NULL;
}

/* A message starts with the text of its class. */
static int class_named_by(const char *message)
{
    int found = MPI_ERR_OTHER;
    int longest = 0;
    for (int class = 1; class < PREDEFINED_CLASSES; class ++) {
        char text[FTR_MPI_MAX_MESSAGE];
        int length = 0;
        if (PMPI(Error_string)(class, text, &length) == MPI_SUCCESS && length > longest &&
            strncmp(message, text, (size_t)length) == 0) {
            found = class;
            longest = length;
        }
    }
    return found;
}

static void report_if_fatal(const char *text)
{
    const char *message = after(after(text, "Fatal error in "), ": ");
    const char *code = after(text, "Abort(");
    if (!message && (code || after(text, "I/O error: ") == text + strlen("I/O error: ")))
        message = after(text, "I/O error: ");
    if (!message || !ftr_mpi_errors_can_be_asked_about())
        return;
    int saved_errno = errno;
    ftr_mpi_error_report(code ? (int)strtol(code, NULL, 10) : class_named_by(message), true,
                         message);
    errno = saved_errno;
}

static int watched_fputs(const char *text, FILE *stream)
{
    int result = fputs(text, stream);
    if (stream == stderr)
        report_if_fatal(text);
    return result;
}

FTR_PRINTF(2, 0) static int watched_vfprintf(FILE *stream, const char *format, va_list arguments)
{
    char text[FTR_MPI_MAX_MESSAGE];
    text[0] = '\0';
    va_list again;
    va_copy(again, arguments);
    if (stream == stderr)
        (void)vsnprintf(text, sizeof text, format, again);
    va_end(again);
    int result = vfprintf(stream, format, arguments);
    report_if_fatal(text);
    return result;
}

FTR_PRINTF(2, 3) static int watched_fprintf(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int result = watched_vfprintf(stream, format, arguments);
    va_end(arguments);
    return result;
}

/* What _FORTIFY_SOURCE makes of fprintf(). */
FTR_PRINTF(3, 4) static int watched_fprintf_chk(FILE *stream, int level, const char *format, ...)
{
    (void)level;
    va_list arguments;
    va_start(arguments, format);
    int result = watched_vfprintf(stream, format, arguments);
    va_end(arguments);
    return result;
}

static int (*raise_on_comm)(void *comm, const char *function, int code);

static int raise_unless_ours(void *comm, const char *function, int code)
{
    return ftr_mpi_error_is_ours() ? code : raise_on_comm(comm, function, code);
}

void ftr_mpi_watch_mpich_errors(void)
{
    /* They export this for their I/O layer, under the standard ABI too. */
    raise_on_comm = ftr_mpi_symbol("MPIR_Err_return_comm");
    if (raise_on_comm)
        ftr_mpi_divert("MPIR_Err_return_comm", (ftr_any_function)raise_unless_ours);
    else if (!FTR_MPI_MPICH)
        return;
    ftr_mpi_divert("fputs", (ftr_any_function)watched_fputs);
    ftr_mpi_divert("fprintf", (ftr_any_function)watched_fprintf);
    ftr_mpi_divert("__fprintf_chk", (ftr_any_function)watched_fprintf_chk);
}
