#include "format/presence.h"

#include "base/io.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

_Static_assert(sizeof(struct ftr_preamble) + sizeof(struct ftr_copy_place) <= 4096,
               "all of it lies in the header's page");

/* How late a heartbeat may be, in a journal and in a copy of one. */
static const int64_t GRACE_NS = 1500000000, COPY_GRACE_NS = 2500000000;
static const int64_t LOST_NS = 60000000000, LONGEST_WATCH_NS = 4000000000;

void ftr_presence_of_caller(struct ftr_presence *presence)
{
    struct stat status;
    presence->pid_namespace = stat("/proc/self/ns/pid", &status) == 0 ? status.st_ino : 0;
    memset(presence->boot_id, 0, sizeof presence->boot_id);
    int descriptor = open("/proc/sys/kernel/random/boot_id", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    ftr_read_at(descriptor, presence->boot_id, sizeof presence->boot_id - 1, 0);
    close(descriptor);
}

bool ftr_preamble_read(int descriptor, struct ftr_preamble *preamble)
{
    struct ftr_header *header = &preamble->header;
    *preamble = (struct ftr_preamble){0};
    size_t size = ftr_read_at(descriptor, preamble, sizeof *preamble, 0);
    header->host[sizeof header->host - 1] = '\0';
    header->local_path[sizeof header->local_path - 1] = '\0';
    return size >= sizeof *header && memcmp(header->magic, FTR_MAGIC, sizeof header->magic) == 0;
}

bool ftr_is_same_process(const struct ftr_header *one, const struct ftr_header *other)
{
    return one->pid == other->pid && memcmp(&one->first, &other->first, sizeof one->first) == 0;
}

bool ftr_is_this_host(const struct ftr_header *header)
{
    char host[sizeof header->host] = "";
    gethostname(host, sizeof host - 1);
    return strcmp(host, header->host) == 0;
}

bool ftr_is_locked_by_writer(int descriptor)
{
    struct flock lock = {.l_type = F_WRLCK, .l_start = FTR_LOCK_OF_WRITER, .l_len = 1};
    return fcntl(descriptor, F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

struct look {
    struct ftr_preamble preamble;
    struct stat status;
    bool shares_pids;
    enum ftr_life life; /* FTR_LIFE_QUIET if the kernel cannot tell */
};

/* The host's name does not identify the kernel or the process ids: containers share the name, and
 * have process ids of their own. */
static enum ftr_life ask_kernel(int descriptor, struct look *look)
{
    const struct ftr_presence *writer = &look->preamble.presence;
    struct ftr_presence own;
    ftr_presence_of_caller(&own);
    bool shares_kernel =
        own.boot_id[0] && memcmp(own.boot_id, writer->boot_id, sizeof own.boot_id) == 0;
    look->shares_pids =
        shares_kernel && own.pid_namespace && own.pid_namespace == writer->pid_namespace;
    /* After a reboot the very file is still there, though its device may have a new number. */
    bool is_locked_file = writer->inode == look->status.st_ino &&
                          (shares_kernel ? writer->device == look->status.st_dev
                                         : ftr_is_this_host(&look->preamble.header));
    if (is_locked_file)
        return ftr_is_locked_by_writer(descriptor) ? FTR_LIFE_RUNS : FTR_LIFE_GONE;
    pid_t pid = (pid_t)(look->preamble.header.pid & INT32_MAX);
    return look->shares_pids && kill(pid, 0) != 0 && errno == ESRCH ? FTR_LIFE_GONE
                                                                    : FTR_LIFE_QUIET;
}

/* Opening the file anew makes a network file system ask its server. */
static bool look_at(const char *path, struct look *look)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    bool found =
        fstat(descriptor, &look->status) == 0 && ftr_preamble_read(descriptor, &look->preamble);
    look->life = found ? ask_kernel(descriptor, look) : FTR_LIFE_QUIET;
    /* It may have written its ending just before it went. */
    if (look->life == FTR_LIFE_GONE)
        found = ftr_preamble_read(descriptor, &look->preamble);
    close(descriptor);
    return found;
}

static int64_t age_of(uint64_t wall_ns)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)((uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec - wall_ns);
}

bool ftr_life_signs_read(const char *journal_path, struct ftr_life_signs *signs)
{
    struct look look, original;
    if (!look_at(journal_path, &look))
        return false;
    const struct ftr_header *header = &look.preamble.header;
    const struct ftr_presence *presence = &look.preamble.presence;
    bool is_copy = header->local_path[0];
    if (is_copy && look_at(header->local_path, &original) &&
        ftr_is_same_process(header, &original.preamble.header)) {
        look = original;
        is_copy = false;
    }
    /* A copy is dated by the file server, whose clock is more likely to agree with the reader's. */
    *signs = (struct ftr_life_signs){
        .shares_pids = look.shares_pids,
        .header = *header,
        .lag_ns = is_copy ? presence->lag_ms * INT64_C(1000000) : 0,
        .age_ns = age_of(is_copy ? ftr_file_mtime(&look.status)
                                 : (uint64_t)ftr_heartbeat_of(header).wall_ns),
    };
    if (look.life == FTR_LIFE_GONE || header->state == FTR_STATE_ENDED)
        signs->proof = FTR_PROOF_HOST;
    else if (look.life != FTR_LIFE_RUNS && presence->proof <= FTR_PROOF_HOST)
        signs->proof = presence->proof;
    signs->life = signs->proof                 ? FTR_LIFE_GONE
                  : look.life == FTR_LIFE_RUNS ? FTR_LIFE_RUNS
                                               : ftr_life_after(signs, signs->age_ns);
    return true;
}

enum ftr_life ftr_life_at(const char *journal_path)
{
    struct ftr_life_signs signs;
    return ftr_life_signs_read(journal_path, &signs) ? signs.life : FTR_LIFE_GONE;
}

static int64_t allowance_ns(const struct ftr_life_signs *signs)
{
    return signs->lag_ns + (signs->header.local_path[0] ? COPY_GRACE_NS : GRACE_NS);
}

enum ftr_life ftr_life_after(const struct ftr_life_signs *signs, int64_t silence_ns)
{
    return silence_ns < allowance_ns(signs)             ? FTR_LIFE_QUIET
           : silence_ns < allowance_ns(signs) + LOST_NS ? FTR_LIFE_SILENT
                                                        : FTR_LIFE_LOST;
}

int64_t ftr_life_watch_ns(const struct ftr_life_signs *signs)
{
    return allowance_ns(signs) < LONGEST_WATCH_NS ? allowance_ns(signs) : LONGEST_WATCH_NS;
}
