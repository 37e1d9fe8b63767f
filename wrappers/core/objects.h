/* A layer's objects and their names, such as cq1. Each kind of object has a factory of records,
 * which are found by the value that the library gave the program. */
#pragma once

#include "core/call.h"
#include "record/handles/handles.h"

/* Generated from the layer's `handle` blocks, and ended by a factory with no type. */
extern FTR_LOCAL struct ftr_factory ftr_factories[];

/* FTR_ABSENT for an object that was not seen being made. */
uint64_t ftr_object_name(const struct ftr_factory *factory, uint64_t key);

/* A record that knows which call made it, not yet findable. NULL if memory ran out. */
struct ftr_handle *ftr_object_record(const struct ftr_wrapped *call, struct ftr_factory *factory);

/* For an object with no facts of its own: makes it findable, writes its `handle` event and returns
 * its name. From then on the layer's leaks are reported at exit. */
uint64_t ftr_object_made(const struct ftr_wrapped *call, struct ftr_factory *factory, uint64_t key);

/* Follows a call that frees, with the record that was claimed before it, which may be NULL. */
void ftr_object_closed(struct ftr_thread *thread, struct ftr_handle *claimed, bool succeeded);

void ftr_objects_report_leaks(struct ftr_thread *thread);
