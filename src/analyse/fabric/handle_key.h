/* A key for maps of one process's libfabric handles, such as mr3 or info1. */
#pragma once

#include "base/hash.h"
#include "read/render/render.h"

FTR_INLINE uint64_t ftr_handle_key(const struct ftr_item *item, struct ftr_value handle)
{
    struct ftr_text name = {0};
    ftr_render_plain(&name, item->reader, handle);
    uint64_t key = ftr_hash(0, name.data, name.size);
    ftr_text_free(&name);
    return key;
}
