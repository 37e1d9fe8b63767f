#include "record/calls/strings.h"

#include "base/settings/secret.h"
#include "record/calls/values.h"
#include "record/settings.h"
#include <string.h>

void ftr_put_named_text(struct ftr_thread *thread, const char *name, const char *bytes, size_t size)
{
    bool shows = ftr_settings.show_secrets;
    size_t shown = shows ? size : ftr_hide_secrets(NULL, name, bytes, size);
    ftr_put_number(thread, FTR_VALUE_STRING);
    ftr_put_number(thread, shown);
    struct ftr_values *values = &thread->values;
    if (shows) {
        ftr_put_encoded(thread, bytes, size);
    } else if (shown &&
               (shown <= values->capacity - values->used || ftr_values_grow(values, shown))) {
        values->used += ftr_hide_secrets((char *)values->data + values->used, name, bytes, size);
    }
}
