#include "ucx/request.h"

static struct ftr_type post_type = {.name = "ucp_request", .class = FTR_CLASS_HANDLE};
struct ftr_factory ftr_ucx_posts = {.type = &post_type, .record_size = sizeof(struct ftr_ucx_post)};

FTR_INLINE struct ftr_ucx_post *obtain(struct ftr_thread *thread, struct ftr_ucx_post *known,
                                       const void *request)
{
    if (FTR_LIKELY(known))
        return known;
    struct ftr_handle *handle = ftr_handle_new(thread, &ftr_ucx_posts);
    if (handle)
        ftr_handle_insert(handle, (uintptr_t)request, 0);
    return (struct ftr_ucx_post *)handle;
}

FTR_INLINE void note(struct ftr_ucx_post *post, const struct ftr_frame *frame, void *ep)
{
    post->handle.made_by = frame->id;
    post->handle.site = frame->site->number;
    post->ep = ep;
    post->ep_name = frame->words[0];
    post->in = frame[-1].shown_id;
    post->in_site = frame[-1].site ? frame[-1].site->number : 0;
}

void ftr_ucx_posted(struct ftr_thread *thread, struct ftr_call call, void *request, void *ep,
                    bool calls_back, bool receives_tag)
{
    struct ftr_ucx_post *post = obtain(thread, ftr_ucx_post_of(request), request);
    if (!post || post->handle.made_by == call.id) /* its callback has come already */
        return;
    note(post, call.frame, ep);
    post->pending = true;
    post->calls_back = calls_back;
    post->receives_tag = receives_tag;
}

/* An analysis could find all this from `completes`, but only by remembering every post. */
__attribute__((cold)) static void
report_failure(struct ftr_thread *thread, const struct ftr_ucx_post *post, ucs_status_t status)
{
    struct ftr_event event = ftr_event_begin(thread, "failure");
    ftr_put_key_word(thread, "status", &ftr_ucx_status, (uint64_t)status);
    ftr_put_key_word(thread, "posted_by", FTR_TYPE(UINT), post->handle.made_by);
    ftr_put_key_word(thread, "posted_at", FTR_TYPE(SITE), post->handle.site);
    if (post->in_site) {
        ftr_put_key_word(thread, "posted_in", FTR_TYPE(UINT), post->in);
        ftr_put_key_word(thread, "posted_in_at", FTR_TYPE(SITE), post->in_site);
    }
    if (post->ep && post->ep_name != FTR_ABSENT)
        ftr_put_key_word(thread, "ep", &ftr_ucx_ucp_ep, post->ep_name);
    ftr_event_end(thread, event);
}

FTR_INLINE void complete(struct ftr_thread *thread, struct ftr_ucx_post *post, ucs_status_t status)
{
    post->pending = false;
    if (FTR_UNLIKELY(status < 0 && status != UCS_ERR_CANCELED))
        report_failure(thread, post, status);
    FTR_PUT_WORDS(thread, FTR_TYPE(UINT), 1, index, post->handle.made_by);
}

/* Its last two keys are `request` and `ret`. */
FTR_INLINE bool is_post(const struct ftr_site *site)
{
    const struct ftr_function *function = site ? site->function : NULL;
    return function && function->field_count > 1 &&
           function->fields[function->field_count - 1].type == &ftr_ucx_status &&
           function->fields[function->field_count - 2].type == FTR_TYPE(HEX) &&
           function->fields[function->field_count - 2].flags & FTR_FIELD_KEY;
}

void ftr_ucx_put_called_back(struct ftr_thread *thread, void *request, ucs_status_t status)
{
    struct ftr_ucx_post *post = ftr_ucx_post_of(request);
    if (post && post->pending) {
        /* UCX holds the worker during a callback, so no other thread is closing the endpoint. */
        if (FTR_UNLIKELY(ftr_ucx_unsettled) && status == UCS_OK && post->ep &&
            ftr_object_name(&ftr_factories[FTR_KIND_ucp_ep], (uintptr_t)post->ep) == post->ep_name)
            ftr_ucx_settle(thread, post->ep);
    } else if (is_post(thread->top->site) && (post = obtain(thread, post, request))) {
        /* The post calls back before it returns its request. */
        note(post, thread->top, NULL);
    } else {
        return ftr_put_null(thread);
    }
    complete(thread, post, status);
}

void ftr_ucx_put_polled(struct ftr_thread *thread, void *request, ucs_status_t status)
{
    struct ftr_ucx_post *post = ftr_ucx_post_of(request);
    if (post && post->pending)
        complete(thread, post, status);
    else
        ftr_put_null(thread);
}
