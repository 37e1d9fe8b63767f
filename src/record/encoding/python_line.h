/* The part of record/encoding/define.c that only the reader of Python's frames uses. */
#pragma once

#include <stdint.h>

/* The code word of a line of Python code, which is stored with it. 0 if the trace has stopped. */
uint64_t ftr_define_python_line(const char *file, const char *function, unsigned line);
