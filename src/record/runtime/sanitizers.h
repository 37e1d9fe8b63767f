/* Keeps a program that was built with AddressSanitizer from noticing fitrace. */
#pragma once

#include <stddef.h>

/* Makes the leak checker scan mapped memory that points into the heap. The heap blocks would
 * otherwise count as leaked, which changes the program's exit status. */
void ftr_show_to_leak_checker(const void *start, size_t size);
