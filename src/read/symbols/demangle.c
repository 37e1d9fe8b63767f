#include "read/symbols/demangle.h"

#include "base/text.h"
#include <ctype.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>

static char *demangle_cxx(const char *name)
{
    /* Loaded on demand, to keep it out of the memory of traced C and Fortran programs. */
    static char *(*demangle)(const char *, char *, size_t *, int *);
    void *library = demangle ? NULL : dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_LOCAL);
    if (library)
        *(void **)&demangle = dlsym(library, "__cxa_demangle");
    int status;
    return demangle ? demangle(name, NULL, NULL, &status) : NULL;
}

/* gfortran writes module procedures as __module_MOD_name. */
static char *demangle_fortran(const char *name)
{
    const char *mark = strstr(name + 2, "_MOD_");
    return mark ? ftr_format("%.*s::%s", (int)(mark - name - 2), name + 2, mark + 5) : NULL;
}

/* __pyx_pw_4h5py_3h5f_6FileID_1close is h5py.h5f.FileID.close. Each scope has its length before it.
 * The function has a serial number instead, which "pw", a wrapper, never lacks. */
static char *demangle_cython(const char *name)
{
    const char *kind = name + strlen("__pyx_"), *at = strchr(kind, '_');
    bool is_wrapper = strncmp(kind, "pw_", 3) == 0;
    if (!is_wrapper && strncmp(kind, "pf_", 3) != 0 && strncmp(kind, "f_", 2) != 0)
        return NULL;
    struct ftr_text out = {0};
    for (at++; isdigit((unsigned char)*at);) {
        char *scope;
        size_t size = strtoul(at, &scope, 10);
        at = scope;
        /* A scope may begin with underscores, as may a function: 3__init__ is no scope "__i". */
        if (size >= strlen(scope) || scope[size] != '_' ||
            !scope[size + 1 + strspn(scope + size + 1, "_")] ||
            (is_wrapper && !isdigit((unsigned char)scope[size + 1])))
            break;
        ftr_text_printf(&out, "%.*s.", (int)size, scope);
        at += size + 1;
    }
    ftr_text_put(&out, at);
    return (char *)ftr_text_string(&out);
}

/* The size without a symbol's version and GCC's endings. An OpenMP region keeps its "._omp_fn.0".
 */
static size_t size_of_stem(const char *symbol)
{
    static const char *const endings[] = {".cold",      ".isra.",      ".part.", ".constprop.",
                                          ".lto_priv.", ".localalias", "@"};
    size_t size = strlen(symbol);
    for (size_t i = 0; size && i < FTR_COUNT(endings); i++) {
        const char *ending = strstr(symbol + 1, endings[i]);
        if (ending && (size_t)(ending - symbol) < size)
            size = (size_t)(ending - symbol);
    }
    return size;
}

char *ftr_demangle(const char *symbol)
{
    char *name = ftr_copy(symbol, size_of_stem(symbol));
    char *readable = strncmp(name, "_Z", 2) == 0       ? demangle_cxx(name)
                     : strncmp(name, "__pyx_", 6) == 0 ? demangle_cython(name)
                     : strncmp(name, "__", 2) == 0     ? demangle_fortran(name)
                                                       : NULL;
    if (!readable)
        return name;
    free(name);
    return readable;
}
