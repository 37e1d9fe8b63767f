/* The endpoints of all traced processes, and when their queues were read, for a check to say why a
 * peer takes no message. */
#pragma once

#include "analyse/checks/fabric/calls.h"

struct ftr_endpoints {
    struct ftr_diagnosis *diagnosis;
    struct ftr_fabric_process *processes; /* by task */
};

struct ftr_endpoints ftr_endpoints_new(struct ftr_diagnosis *diagnosis);
void ftr_endpoints_free(struct ftr_endpoints *endpoints);

/* For the observers `event` and `layer_call`. */
void ftr_endpoints_see_event(struct ftr_endpoints *endpoints, const struct ftr_task *task,
                             const struct ftr_item *event);
void ftr_endpoints_see_call(struct ftr_endpoints *endpoints, const struct ftr_task *task,
                            const struct ftr_item *call);

/* Each adds a likely cause and returns true if the endpoint that `sender` knows by this address,
 * which may be NULL, is traced and in that state. `since` is on the sender's scale. */
bool ftr_endpoints_tell_closed(const struct ftr_endpoints *endpoints, struct ftr_finding *finding,
                               const struct ftr_task *sender, const char *address);
bool ftr_endpoints_tell_unread(const struct ftr_endpoints *endpoints, struct ftr_finding *finding,
                               const struct ftr_task *sender, const char *address, int64_t since);

/* True if ftr_endpoints_tell_unread() would say that its queue was never read at all. */
bool ftr_endpoints_never_read(const struct ftr_endpoints *endpoints, const struct ftr_task *sender,
                              const char *address);
