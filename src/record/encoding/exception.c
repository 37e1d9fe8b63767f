#include "record/encoding/exception.h"

#include "base/settings/secret.h"
#include "record/runtime/settings.h"
#include <string.h>
#include <sys/mman.h>

enum {
    MAX_MESSAGE = 1000
};

/* The text is cut after its secrets are hidden, since half a URL hides nothing. */
void ftr_put_exception(struct ftr_thread *thread, const char *type, const char *message,
                       size_t size)
{
    ftr_put_key_string(thread, "type", type);
    bool shows = ftr_settings.show_secrets;
    size_t shown = shows ? size : ftr_hide_secrets(NULL, NULL, message, size), room = shown + 1;
    char *text = ftr_pages(room);
    if (!text)
        return;
    if (shows)
        memcpy(text, message, size);
    else
        ftr_hide_secrets(text, NULL, message, size);
    if (shown > MAX_MESSAGE) {
        shown = MAX_MESSAGE - strlen("...");
        while (shown && (text[shown] & 0xc0) == 0x80)
            shown--;
        shown = (size_t)(stpcpy(text + shown, "...") - text);
    }
    ftr_put_key(thread, "message");
    ftr_put_text(thread, text, shown);
    munmap(text, room);
}
