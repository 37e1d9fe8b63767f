/* Brings the trace up to date before exec replaces the process. The C library's forms do not call
 * each other through symbols, so each needs a wrapper. */
#include "record/exec.h"
#include "record/runtime/libc.h"
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

static int exec(enum ftr_libc_function function, const char *file, char *const argv[],
                char *const envp[])
{
    __typeof__(&execve) real = ftr_libc(function);
    bool noted = ftr_before_exec(file, function == FTR_LIBC_EXECVPE);
    real(file, argv, envp);
    return ftr_after_failed_exec(file, noted);
}

FTR_EXPORT int execve(const char *path, char *const argv[], char *const envp[])
{
    return exec(FTR_LIBC_EXECVE, path, argv, envp);
}

FTR_EXPORT int execv(const char *path, char *const argv[])
{
    return exec(FTR_LIBC_EXECVE, path, argv, environ);
}

FTR_EXPORT int execvpe(const char *file, char *const argv[], char *const envp[])
{
    return exec(FTR_LIBC_EXECVPE, file, argv, envp);
}

FTR_EXPORT int execvp(const char *file, char *const argv[])
{
    return exec(FTR_LIBC_EXECVPE, file, argv, environ);
}

FTR_EXPORT int fexecve(int fd, char *const argv[], char *const envp[])
{
    __typeof__(&fexecve) real = ftr_libc(FTR_LIBC_FEXECVE);
    char file[32];
    (void)snprintf(file, sizeof file, "/dev/fd/%d", fd);
    bool noted = ftr_before_exec(file, false);
    real(fd, argv, envp);
    return ftr_after_failed_exec(file, noted);
}

/* The C library has it only from 2.34 on, as a plain system call. */
FTR_EXPORT int execveat(int fd, const char *path, char *const argv[], char *const envp[], int flags)
{
    char joined[PATH_MAX];
    (void)snprintf(joined, sizeof joined, "/dev/fd/%d%s%s", fd, *path ? "/" : "", path);
    const char *file = fd == AT_FDCWD || *path == '/' ? path : joined;
    bool noted = ftr_before_exec(file, false);
    syscall(SYS_execveat, fd, path, argv, envp, flags);
    return ftr_after_failed_exec(file, noted);
}

/* The vector is on the stack, since the caller may be a child of vfork(). */
static int exec_list(enum ftr_libc_function function, const char *file, const char *first,
                     va_list rest, bool with_environment)
{
    size_t count = 1;
    va_list counted;
    va_copy(counted, rest);
    while (va_arg(counted, char *))
        count++;
    va_end(counted);
    char *argv[count + 1];
    argv[0] = (char *)first;
    for (size_t i = 1; i <= count; i++)
        argv[i] = va_arg(rest, char *);
    return exec(function, file, argv, with_environment ? va_arg(rest, char **) : environ);
}

#define EXEC_LIST(name, path, function, with_environment)                                          \
    FTR_EXPORT int name(const char *path, const char *arg, ...)                                    \
    {                                                                                              \
        va_list rest;                                                                              \
        va_start(rest, arg);                                                                       \
        int result = exec_list(function, path, arg, rest, with_environment);                       \
        va_end(rest);                                                                              \
        return result;                                                                             \
    }

EXEC_LIST(execl, path, FTR_LIBC_EXECVE, false)
EXEC_LIST(execle, path, FTR_LIBC_EXECVE, true)
EXEC_LIST(execlp, file, FTR_LIBC_EXECVPE, false)
