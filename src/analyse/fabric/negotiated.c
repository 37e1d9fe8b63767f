#include "analyse/fabric/negotiated.h"

#include "base/table.h"
#include "read/render/render.h"

enum {
    MOST_OFFERS = 4096
};

struct ftr_offer {
    struct ftr_item *event;
    bool used;
    char *name;
    UT_hash_handle hh;
};

static struct ftr_offer *find_offer(const struct ftr_negotiated *negotiated,
                                    const struct ftr_item *item, struct ftr_value handle,
                                    struct ftr_text *name)
{
    ftr_render_plain(name, item->reader, handle);
    struct ftr_offer *offer;
    HASH_FIND_STR(negotiated->offers, ftr_text_string(name), offer);
    return offer;
}

static void add_offer(struct ftr_negotiated *negotiated, const struct ftr_item *event)
{
    struct ftr_text name = {0};
    struct ftr_offer *offer =
        find_offer(negotiated, event, ftr_value_get(event->body, "name"), &name);
    if (!offer && HASH_COUNT(negotiated->offers) < MOST_OFFERS) {
        offer = ftr_alloc(1, sizeof *offer);
        offer->name = ftr_strdup(ftr_text_string(&name));
        HASH_ADD_KEYPTR(hh, negotiated->offers, offer->name, strlen(offer->name), offer);
    }
    if (offer && !offer->used) {
        free(offer->event);
        offer->event = ftr_item_copy(event);
    }
    ftr_text_free(&name);
}

static void add_use(struct ftr_negotiated *negotiated, const struct ftr_item *call)
{
    struct ftr_text name = {0};
    struct ftr_offer *offer = find_offer(
        negotiated, call, ftr_item_value(call, ftr_field_used_as(call->function, "info")), &name);
    ftr_text_free(&name);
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
        if (negotiated->offers && ftr_has_word(item->function->roles, "fi-open"))
            add_use(negotiated, item);
    } else if (ftr_item_is_event(item, "attr") &&
               ftr_value_get(item->body, "fi_info").tag != FTR_VALUE_NULL) {
        add_offer(negotiated, item);
    }
}

static void free_offer(struct ftr_offer *offer)
{
    free(offer->event);
    free(offer->name);
    free(offer);
}

void ftr_negotiated_free(struct ftr_negotiated *negotiated)
{
    FTR_TABLE_FREE(negotiated->offers, free_offer);
}
