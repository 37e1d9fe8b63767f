#include "read/journal/alive.h"

#include "base/io.h"
#include "read/file/packed.h"
#include "read/journal/state.h"
#include <sys/param.h>
#include <unistd.h>

/* Leaves the reader as it is, and follows a journal that was renamed. */
static struct ftr_life_signs read_life_signs(const struct ftr_reader *reader)
{
    struct ftr_source now = reader->source;
    struct ftr_life_signs signs;
    now.path = ftr_strdup(now.path);
    if (access(now.path, F_OK) != 0)
        ftr_source_follow_rename(&now);
    if (!ftr_life_signs_read(now.path, &signs) || !ftr_is_same_process(&signs.header, &now.header))
        signs = (struct ftr_life_signs){.life = FTR_LIFE_LOST, .header = now.header};
    free(now.path);
    return signs;
}

/* A pack tells how things stood when it was made. */
static struct ftr_life_signs packed_life_signs(const struct ftr_source *source)
{
    const uint64_t longest = UINT64_C(1) << 56;
    struct ftr_packed_life packed = {.life = FTR_LIFE_GONE, .proof = FTR_PROOF_HOST};
    char *path = ftr_path_beside(source->path, FTR_LIFE_SUFFIX);
    const struct ftr_packed_file *file = ftr_packed_find(path);
    free(path);
    if (file)
        ftr_packed_read(file, &packed, sizeof packed, 0);
    return (struct ftr_life_signs){.life = MIN(packed.life, FTR_LIFE_GONE),
                                   .proof = MIN(packed.proof, FTR_PROOF_HOST),
                                   .shares_pids = packed.shares_pids,
                                   .header = source->header,
                                   .lag_ns = (int64_t)MIN(packed.lag_ns, longest),
                                   .age_ns = (int64_t)MIN(packed.age_ns, longest)};
}

static bool has_moved(const struct ftr_reader *reader, const struct ftr_life_signs *signs)
{
    const struct ftr_header *before = &reader->source.header;
    /* A copy also moves when it is completed after its process's death. */
    bool was_collected = signs->proof && before->local_path[0];
    return signs->header.state > before->state ||
           (!was_collected &&
            ftr_heartbeat_of(&signs->header).ticks > ftr_heartbeat_of(before).ticks);
}

static int64_t watched_ns(const struct ftr_reader *reader)
{
    return ftr_now_ns(CLOCK_MONOTONIC) - reader->source.beat_read_ns;
}

struct ftr_life_signs ftr_reader_life_signs(struct ftr_reader *reader)
{
    if (reader->source.packed)
        return packed_life_signs(&reader->source);
    for (;; usleep(50000)) {
        int64_t watched = watched_ns(reader);
        struct ftr_life_signs signs = read_life_signs(reader);
        if (has_moved(reader, &signs))
            signs.life = FTR_LIFE_RUNS;
        if (signs.life == FTR_LIFE_RUNS || signs.life == FTR_LIFE_GONE)
            return signs;
        if (watched >= ftr_life_watch_ns(&signs)) {
            signs.age_ns = watched > signs.age_ns ? watched : signs.age_ns;
            signs.life = ftr_life_after(&signs, signs.age_ns);
            return signs;
        }
    }
}

enum ftr_life ftr_reader_life_now(struct ftr_reader *reader)
{
    if (reader->source.packed)
        return FTR_LIFE_GONE;
    struct ftr_life_signs signs = read_life_signs(reader);
    if (signs.life == FTR_LIFE_RUNS || signs.life == FTR_LIFE_GONE)
        return signs.life;
    return has_moved(reader, &signs) ? FTR_LIFE_RUNS : ftr_life_after(&signs, watched_ns(reader));
}
