#include "fabric/put.h"

#include "base/settings/secret.h"
#include "fabric/objects/object.h"
#include "record/runtime/settings.h"

enum {
    MAX_ROWS = 64, /* providers refuse longer vectors without reading them */
    MAX_WORDS = 1 << 24,
    MAX_BYTES = 1024,
};

static const uint64_t dmabuf_flag = UINT64_C(1) << 40; /* FI_MR_DMABUF, since 1.20 */

static size_t rows_to_read(const void *rows, size_t count)
{
    if (!rows)
        return 0;
    return count < MAX_ROWS ? count : MAX_ROWS;
}

static void put_array(struct ftr_thread *thread, struct ftr_type *type, const uint64_t *words,
                      size_t count, size_t words_each)
{
    if (!words) {
        ftr_put_null(thread);
        return;
    }
    ftr_put_array(thread, type, count);
    for (size_t i = 0; i < count * words_each; i++)
        ftr_put_element(thread, words[i]);
}

void ftr_put_rows(struct ftr_thread *thread, struct ftr_type *row, const void *rows, size_t count)
{
    put_array(thread, row, rows, rows_to_read(rows, count), row->field_count);
}

void ftr_put_words(struct ftr_thread *thread, struct ftr_type *type, const void *words,
                   size_t count)
{
    put_array(thread, type, count <= MAX_WORDS ? words : NULL, count, 1);
}

void ftr_put_fids(struct ftr_thread *thread, struct fid *const *fids, int count)
{
    ftr_put_list(thread);
    for (int i = 0; fids && i < count; i++)
        ftr_put_fid(thread, fids[i]);
    ftr_put_end(thread);
}

void ftr_put_mr_iov(struct ftr_thread *thread, const void *iov, size_t count, struct ftr_view view)
{
    if (!(view.flags & dmabuf_flag)) {
        ftr_put_rows(thread, &ftr_fi_iovec, iov, count);
        return;
    }
    ftr_put_list(thread);
    for (size_t i = 0; i < rows_to_read(iov, count); i++)
        ftr_put_fi_mr_dmabuf(thread, (const struct ftr_fi_mr_dmabuf *)iov + i, view);
    ftr_put_end(thread);
}

void ftr_put_some_bytes(struct ftr_thread *thread, const void *bytes, size_t size)
{
    if (bytes && size && size <= MAX_BYTES)
        ftr_put_bytes(thread, bytes, size);
    else
        ftr_put_null(thread);
}

void ftr_put_secret(struct ftr_thread *thread, const void *bytes, size_t size)
{
    if (bytes && size && !ftr_settings.show_secrets)
        ftr_put_name(thread, "hidden");
    else
        ftr_put_some_bytes(thread, bytes, size);
}

void ftr_put_fitted(struct ftr_thread *thread, const char *text, const char *buffer, size_t room)
{
    if (text && text == buffer)
        ftr_put_text(thread, text, strnlen(text, room));
    else
        ftr_put_string(thread, text);
}

void ftr_put_option(struct ftr_thread *thread, const void *value, size_t size)
{
    uint64_t number = 0;
    if (value && (size == sizeof(bool) || size == sizeof(int) || size == sizeof(size_t))) {
        memcpy(&number, value, size);
        ftr_put_word(thread, FTR_TYPE(UINT), number);
    } else {
        ftr_put_some_bytes(thread, value, size);
    }
}

void ftr_put_params(struct ftr_thread *thread, const struct fi_param *params, int count)
{
    ftr_put_list(thread);
    for (int i = 0; params && i < count; i++) {
        const char *name = params[i].name;
        ftr_put_map(thread);
        ftr_put_key_string(thread, "name", name);
        ftr_put_key_word(thread, "type", &ftr_fi_param_type, params[i].type);
        if (params[i].value && !ftr_settings.show_secrets && name &&
            ftr_is_secret_name(name, strlen(name)))
            ftr_put_key_name(thread, "value", "hidden");
        else
            ftr_put_key_string(thread, "value", params[i].value);
        ftr_put_end(thread);
    }
    ftr_put_end(thread);
}

uint64_t ftr_iov_bytes(const struct iovec *iov, size_t count)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < rows_to_read(iov, count); i++)
        bytes += iov[i].iov_len;
    return bytes;
}

uint64_t ftr_datatype_bytes(int datatype, size_t count)
{
    static const uint8_t sizes[] = {1, 1,  2,  2,  4,  4,  8, 8, 4, 8,
                                    8, 16, 16, 32, 16, 16, 2, 2, 1, 1};
    return (unsigned)datatype < sizeof sizes ? sizes[datatype] * count : 0;
}

uint64_t ftr_ioc_bytes(const void *ioc, size_t count, int datatype)
{
    /* An fi_ioc is laid out as an iovec, with a count in place of the length. */
    return ftr_datatype_bytes(datatype, ftr_iov_bytes(ioc, count));
}

uint64_t ftr_mr_bytes(const struct ftr_fi_mr_attr *attr, uint64_t flags)
{
    if (!attr || !(flags & dmabuf_flag))
        return attr ? ftr_iov_bytes(attr->mr_iov, attr->iov_count) : 0;
    uint64_t bytes = 0;
    for (size_t i = 0; i < rows_to_read(attr->mr_iov, attr->iov_count); i++)
        bytes += ((const struct ftr_fi_mr_dmabuf *)attr->mr_iov)[i].len;
    return bytes;
}
