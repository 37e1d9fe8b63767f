/* Keeps a program that was built with AddressSanitizer from noticing fitrace. */
#pragma once

#include <stddef.h>

/* For mapped records that point into the heap. What they point to would otherwise count as leaked,
 * and change the program's exit status. */
void ftr_show_to_leak_checker(const void *start, size_t size);
