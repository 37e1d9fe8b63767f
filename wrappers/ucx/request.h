/* Ties the completion of a request to the call that posted it. Requests are only compared: fitrace
 * never writes into one. UCX uses the same few addresses again and again, so the record of an
 * address stays in the table, and each post overwrites it. */
#pragma once

#include "ucx/endpoint.h"

struct ftr_ucx_post {
    struct ftr_handle handle; /* `made_by` and `site` are those of the last post */
    void *ep;                 /* NULL for an operation of a worker */
    uint64_t ep_name;         /* valid with `ep` */
    uint64_t in;
    uint32_t in_site;
    bool pending, calls_back, receives_tag;
};

extern FTR_LOCAL struct ftr_factory ftr_ucx_posts;

FTR_INLINE struct ftr_ucx_post *ftr_ucx_post_of(const void *request)
{
    return (struct ftr_ucx_post *)ftr_handle_find(&ftr_ucx_posts, (uintptr_t)request, 0);
}

/* The two halves of a ucs_status_ptr_t. */
FTR_INLINE void *ftr_ucx_request_in(void *result)
{
    return UCS_PTR_IS_PTR(result) ? result : NULL;
}

FTR_INLINE ucs_status_t ftr_ucx_status_in(void *result)
{
    return UCS_PTR_STATUS(result);
}

FTR_INLINE uint64_t ftr_ucx_request_word(void *result)
{
    return UCS_PTR_IS_PTR(result) ? (uintptr_t)result : FTR_ABSENT;
}

/* Follows a call that returned the request. With `ep`, that is the call's first word. */
void ftr_ucx_posted(struct ftr_thread *thread, struct ftr_call call, void *request, void *ep,
                    bool calls_back, bool receives_tag);

/* These put `completes`. The first comes before a callback is entered. */
void ftr_ucx_put_called_back(struct ftr_thread *thread, void *request, ucs_status_t status);
void ftr_ucx_put_polled(struct ftr_thread *thread, void *request, ucs_status_t status);

/* True if the request is a pending tagged receive. Only for those does ucp_request_test() fill in
 * its `info`. */
FTR_INLINE bool ftr_ucx_awaits_tag(const void *request)
{
    const struct ftr_ucx_post *post = ftr_ucx_post_of(request);
    return post && post->pending && post->receives_tag;
}

/* ucp_request_release() keeps the callback, and ucp_request_free() does not. */
FTR_INLINE void ftr_ucx_freeing(const void *request, bool keeps_callback)
{
    struct ftr_ucx_post *post = ftr_ucx_post_of(request);
    if (post && !(keeps_callback && post->calls_back))
        post->pending = false;
}
