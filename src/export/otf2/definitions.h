/* The global definitions: strings, regions, locations and communicators. */
#pragma once

#include "export/otf2/numbering.h"

/* Call it after all events are written. The string with a call site's number holds its `at`. */
void ftr_otf2_write_definitions(struct ftr_otf2 *self);
