/* The pointers through which a loaded file reaches symbols: its GOT, and pointers in its data. */
#pragma once

#include "record/loader/exports.h"
#include <stdbool.h>

struct ftr_reference {
    const struct dl_phdr_info *file;
    const char *name;
    void **pointer;
    bool is_optional; /* weak and undefined, so that the file may test it for NULL */
};

/* Visits the references of one file. Not for a file that the loader is still relocating. */
void ftr_references_visit(struct ftr_exports file,
                          void (*visit)(const struct ftr_reference *reference, void *context),
                          void *context);

/* For use during a visit. False if the pointer cannot be written. */
bool ftr_reference_set(const struct ftr_reference *reference, void *target);
