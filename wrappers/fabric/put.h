/* Captures the arrays, bytes and strings that a program passes. An array is read no further than a
 * provider could use it. */
#pragma once

#include "fabric/types.h"
#include <string.h>
#include <sys/uio.h>

void ftr_put_rows(struct ftr_thread *thread, struct ftr_type *row, const void *rows, size_t count);
void ftr_put_words(struct ftr_thread *thread, struct ftr_type *type, const void *words,
                   size_t count);
void ftr_put_fids(struct ftr_thread *thread, struct fid *const *fids, int count);
void ftr_put_mr_iov(struct ftr_thread *thread, const void *iov, size_t count, struct ftr_view view);

/* Puts null in place of more than 1 KB. A secret is put as `hidden` unless the user asked for it.
 */
void ftr_put_some_bytes(struct ftr_thread *thread, const void *bytes, size_t size);
void ftr_put_secret(struct ftr_thread *thread, const void *bytes, size_t size);

/* If `text` is `buffer`, it may have been cut to `room` bytes with no terminator. */
void ftr_put_fitted(struct ftr_thread *thread, const char *text, const char *buffer, size_t room);
void ftr_put_option(struct ftr_thread *thread, const void *value, size_t size);
void ftr_put_params(struct ftr_thread *thread, const struct fi_param *params, int count);

/* The sizes of transfers and registrations. */
uint64_t ftr_iov_bytes(const struct iovec *iov, size_t count);
uint64_t ftr_ioc_bytes(const void *ioc, size_t count, int datatype);
uint64_t ftr_datatype_bytes(int datatype, size_t count);
uint64_t ftr_mr_bytes(const struct ftr_fi_mr_attr *attr, uint64_t flags);

/* How much of an output fitted a buffer that had `room`, where `*needed` is its whole size. */
FTR_INLINE size_t ftr_fitted(size_t room, const size_t *needed)
{
    return needed && *needed < room ? *needed : room;
}
