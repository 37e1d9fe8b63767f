#include "analyse/fabric/negotiated.h"

#include "analyse/fabric/handle_key.h"
#include <stdlib.h>

enum {
    MOST_OFFERS = 4096
};

/* An fi_info that the process has, as its latest `attr` event before its first use describes it. */
struct offer {
    struct ftr_item *event;
    bool used;
};

static void add_offer(struct ftr_negotiated *negotiated, const struct ftr_item *event)
{
    uint64_t key = ftr_handle_key(event, ftr_value_get(event->body, "name"));
    struct offer *offer = negotiated->offers.count < MOST_OFFERS
                              ? ftr_intmap_obtain(&negotiated->offers, key, sizeof *offer)
                              : ftr_intmap_get(&negotiated->offers, key);
    if (offer && !offer->used) {
        free(offer->event);
        offer->event = ftr_item_copy(event);
    }
}

static void add_use(struct ftr_negotiated *negotiated, const struct ftr_item *call)
{
    struct ftr_value info = ftr_item_value(call, ftr_field_used_as(call->function, "info"));
    struct offer *offer = ftr_intmap_get(&negotiated->offers, ftr_handle_key(call, info));
    if (!offer || offer->used)
        return;
    offer->used = true;
    negotiated->uses[negotiated->count].opener = call->function->name;
    negotiated->uses[negotiated->count++].info = offer->event;
}

void ftr_negotiated_add(struct ftr_negotiated *negotiated, const struct ftr_item *item)
{
    if (negotiated->count == FTR_MOST_NEGOTIATED)
        return;
    if (item->function) {
        if (negotiated->offers.count && ftr_has_word(item->function->roles, "fi-open"))
            add_use(negotiated, item);
    } else if (ftr_item_is_event(item, "attr") &&
               ftr_value_get(item->body, "fi_info").tag != FTR_VALUE_NULL) {
        add_offer(negotiated, item);
    }
}

static void free_offer(void *offer)
{
    free(((struct offer *)offer)->event);
    free(offer);
}

void ftr_negotiated_free(struct ftr_negotiated *negotiated)
{
    ftr_intmap_clear(&negotiated->offers, free_offer);
}
