#include "base/secret.h"

#include <string.h>

static const char *const secret_words[] = {
    "KEY",  "UUID",   "TOKEN",      "SECRET", "PASSW",
    "AUTH", "COOKIE", "CREDENTIAL", "_VNI",   "precondition_transports",
    NULL,
};

bool ftr_is_secret_name(const char *name, size_t size)
{
    for (const char *const *word = secret_words; *word; word++)
        for (size_t at = 0; at + strlen(*word) <= size; at++)
            if (strncasecmp(name + at, *word, strlen(*word)) == 0)
                return strncmp(name, "FITRACE_", 8) != 0;
    return false;
}
