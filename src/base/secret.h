/* Which environment variables may carry a job's keys. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool ftr_is_secret_name(const char *name, size_t size);
