#include "fabric/objects/cq.h"

#include "fabric/objects/error_text.h"
#include "fabric/put.h"
#include <rdma/fi_eq.h>

enum {
    ADDED_WORDS = 2, /* posted_by and latency */
    MATCHED_ON_STACK = 128,
};

void ftr_cq_opened(const struct ftr_wrapped *call, struct ftr_fid *domain, void *fid,
                   const struct ftr_fi_cq_attr *attr)
{
    struct ftr_fid *cq = ftr_fid_new(call, domain, FTR_KIND_cq, fid);
    if (!cq)
        return;
    bool known = attr && attr->format > FI_CQ_FORMAT_UNSPEC && attr->format <= FI_CQ_FORMAT_TAGGED;
    cq->cq.format = known ? attr->format : cq->unspecified_cq_format;
    cq->cq.pending = ftr_pending_new(!cq->serialised);
    ftr_fid_publish(call->thread, cq);
}

/* `flags` is 0 where the format has none. */
FTR_INLINE bool find_post(struct ftr_fid *cq, const void *context, uint64_t flags, bool used_up,
                          struct ftr_post *post)
{
    unsigned directions = FTR_TRANSMITS | FTR_RECEIVES;
    if (flags & (FI_REMOTE_READ | FI_REMOTE_WRITE)) /* only with a context was it posted here */
        directions = context ? FTR_RECEIVES : 0;
    else if (flags & FI_RECV)
        directions = FTR_RECEIVES;
    else if (flags & (FI_SEND | FI_READ | FI_WRITE))
        directions = FTR_TRANSMITS;
    struct ftr_pending *scattered = &ftr_scattered_receives;
    bool may_be_scattered =
        cq->cq.serves_shared_context && directions & FTR_RECEIVES && scattered->block_count;
    if (cq->cq.pending && ftr_pending_take(cq->cq.pending, context, directions, used_up, post))
        post->unsure |= may_be_scattered && (!flags || post->receives);
    else if (!may_be_scattered || !ftr_pending_take(scattered, context, directions, used_up, post))
        return false;
    post->unsure |= !context && !flags; /* it might be remote data, which has no post */
    return true;
}

FTR_INLINE uint64_t latency_of(const struct ftr_post *post, struct ftr_call call)
{
    return call.frame->returned > post->ticks ? call.frame->returned - post->ticks : 0;
}

/* Reads the ids back from the array that starts at `mark`, when they were too many to keep. */
static void put_ids_of_entries(struct ftr_thread *thread, size_t mark, size_t count, size_t words)
{
    for (size_t i = 0; i < count * words && !thread->values.overflowed; i++) {
        const uint8_t *at = thread->values.data + mark;
        uint64_t word = ftr_word_unpack(ftr_varint_get(&at));
        mark = (size_t)(at - thread->values.data);
        if (i % words == 0 && word != FTR_ABSENT)
            ftr_put_element(thread, word);
    }
}

void ftr_put_completions(struct ftr_thread *thread, struct ftr_call call, struct ftr_fid *cq,
                         const void *entries, ssize_t count, bool *unsure)
{
    static struct ftr_type *const types[] = {
        &ftr_fi_fi_cq_entry,      &ftr_fi_fi_cq_entry,        &ftr_fi_fi_cq_msg_entry,
        &ftr_fi_fi_cq_data_entry, &ftr_fi_fi_cq_tagged_entry,
    };
    if (count <= 0 || !entries)
        return;
    /* Where the provider left the format open, only the first entry's place is known. */
    if (cq->cq.format == FI_CQ_FORMAT_UNSPEC && count > 1) {
        count = 1;
        *unsure = true;
    }
    struct ftr_type *type = types[cq->cq.format];
    size_t words = type->field_count - ADDED_WORDS;
    uint8_t *at = ftr_array_begin(thread, type, (size_t)count, type->field_count);
    size_t mark = at ? (size_t)(at - thread->values.data) : 0;
    uint64_t ids[MATCHED_ON_STACK];
    size_t matched = 0;
    const uint64_t *entry = entries;
    for (ssize_t i = 0; i < count; i++, entry += words) {
        uint64_t flags = words > 1 ? entry[1] : 0;
        struct ftr_post post;
        bool found = find_post(cq, ((const struct fi_cq_entry *)entry)->op_context, flags,
                               flags & FI_MULTI_RECV, &post);
        if (!at)
            continue;
        at = ftr_array_add(at, found ? post.id : FTR_ABSENT);
        at = ftr_array_add(at, found ? latency_of(&post, call) : FTR_ABSENT);
        for (size_t word = 0; word < words; word++)
            at = ftr_array_add(at, entry[word]);
        if (found) {
            ids[matched++ % MATCHED_ON_STACK] = post.id;
            *unsure |= post.unsure;
        }
    }
    if (!at)
        return;
    ftr_array_end(thread, at);
    if (matched <= MATCHED_ON_STACK) {
        FTR_PUT_WORDS(thread, FTR_TYPE(UINT), matched, i, ids[i]);
    } else {
        ftr_put_array(thread, FTR_TYPE(UINT), matched);
        put_ids_of_entries(thread, mark, (size_t)count, type->field_count);
    }
}

static void put_origin(struct ftr_thread *thread, struct ftr_call call, const struct ftr_post *post)
{
    ftr_put_key_word(thread, "posted_by", FTR_TYPE(UINT), post->id);
    ftr_put_key_word(thread, "latency", FTR_TYPE(DURATION), latency_of(post, call));
    ftr_put_key_word(thread, "posted_at", FTR_TYPE(SITE), post->site);
    if (post->in_site) {
        ftr_put_key_word(thread, "posted_in", FTR_TYPE(UINT), post->in);
        ftr_put_key_word(thread, "posted_in_at", FTR_TYPE(SITE), post->in_site);
    }
    if (post->peer != FTR_ABSENT)
        ftr_put_key_word(thread, "peer", FTR_TYPE(LABEL), post->peer);
}

void ftr_put_cq_error(struct ftr_thread *thread, struct ftr_call call, struct ftr_fid *cq,
                      const struct ftr_fi_cq_err_entry *entry, ssize_t ret, bool *unsure)
{
    if (ret <= 0 || !entry || !ftr_fid_is_known(cq))
        return;
    struct ftr_post post;
    bool used_up = entry->flags & FI_MULTI_RECV || entry->err == FI_ECANCELED;
    bool found = find_post(cq, entry->op_context, entry->flags, used_up, &post);
    ftr_put_list(thread);
    ftr_put_map(thread);
    if (found)
        put_origin(thread, call, &post);
    else
        ftr_put_key_word(thread, "posted_by", FTR_TYPE(UINT), FTR_ABSENT);
    ftr_put_fi_cq_err_entry_members(thread, entry, (struct ftr_view){cq->api_version, 0});
    ftr_put_cq_error_text(thread, cq, entry);
    ftr_put_end(thread);
    ftr_put_end(thread);
    ftr_put_words(thread, FTR_TYPE(UINT), &post.id, found);
    *unsure = found && post.unsure;
}
