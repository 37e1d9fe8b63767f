/* Finds the files of this installation, wherever it has been moved. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Loads lib/fitrace/NAME.so privately. On failure says why and returns NULL. */
void *ftr_module_load(const char *name);

/* The path of a file of this installation, given from libfitrace.so's folder: "../bin/fitrace". */
bool ftr_installed_path(const char *relative, char *path, size_t size);
