// routes SEED CALLS: sends through random chains of functions. For each send it prints what the
// compiler's own unwinder finds above the sending function, as module+offset.
#include <alloca.h>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <mpi.h>
#include <random>
#include <string>
#include <sys/mman.h>
#include <thread>
#include <ucontext.h>
#include <vector>

#define FRAME static __attribute__((noipa))
#define KEEP(pointer) __asm__ volatile("" : : "r"(pointer) : "memory") // and makes no tail call

using route = const char *; // a letter for each function that is still to come

static std::minstd_rand generator;
static int sends;

FRAME void go_on(route rest);

static int print_frame(dl_phdr_info *file, size_t, void *address)
{
    uintptr_t offset = reinterpret_cast<uintptr_t>(address) - file->dlpi_addr;
    for (int i = 0; i < file->dlpi_phnum; i++) {
        const ElfW(Phdr) &segment = file->dlpi_phdr[i];
        if (segment.p_type == PT_LOAD && offset - segment.p_vaddr < segment.p_memsz) {
            const char *name = *file->dlpi_name ? strrchr(file->dlpi_name, '/') + 1 : "routes";
            if (strcmp(name, "libfitrace.so") != 0)
                printf(" %s+%#lx", name, offset);
            return 1;
        }
    }
    return 0;
}

FRAME void send()
{
    static void *frames[512];
    int count = backtrace(frames, 512);
    printf("%d", sends);
    for (int i = 1; i < count; i++)
        dl_iterate_phdr(print_frame, frames[i]);
    printf("\n");
    MPI_Send(nullptr, 0, MPI_INT, MPI_PROC_NULL, sends++, MPI_COMM_SELF);
    KEEP(frames);
}

// These have frames of one size, so only a return address tells them apart.
template <int> FRAME void plain(route rest)
{
    go_on(rest);
    KEEP(rest);
}

FRAME void tail_call(route rest)
{
    go_on(rest);
}

// The sizes are few and the memory is not written. So different stacks often end at the same
// address, with the return addresses of earlier calls still in their old places.
FRAME void with_alloca(route rest)
{
    void *room = alloca(generator() % 4 * 16 + 1);
    go_on(rest);
    KEEP(room);
}

FRAME void with_array(route rest)
{
    char room[generator() % 4 * 32 + 1];
    go_on(rest);
    KEEP(&room[0]);
}

FRAME void realigned(route rest)
{
    alignas(128) char room[128];
    go_on(rest);
    KEEP(room);
}

FRAME void realigned_with_alloca(route rest)
{
    alignas(64) char room[64];
    void *more = alloca(generator() % 3 * 64 + 1);
    go_on(rest);
    KEEP(room);
    KEEP(more);
}

FRAME void recurse(route rest, unsigned depth)
{
    depth ? recurse(rest, depth - 1) : go_on(rest);
    KEEP(rest);
}

FRAME void jump_out(route rest, jmp_buf target)
{
    go_on(rest);
    longjmp(target, 1);
}

FRAME void with_longjmp(route rest)
{
    jmp_buf target;
    if (!setjmp(target))
        jump_out(rest, target);
    send();
    KEEP(rest);
}

struct sends_when_destroyed {
    ~sends_when_destroyed()
    {
        send();
    }
};

FRAME void throw_out(route rest)
{
    sends_when_destroyed guard;
    go_on(rest);
    throw 1;
}

FRAME void with_exception(route rest)
{
    try {
        throw_out(rest);
    } catch (int) {
        send();
    }
}

FRAME void in_thread(route rest)
{
    std::thread(go_on, rest).join();
}

static route handed_over;

FRAME void take_over(int)
{
    go_on(handed_over);
    KEEP(handed_over);
}

// The pages on both sides of the stack cannot be read.
FRAME void in_context(route rest)
{
    const size_t guard = 64 << 10, size = guard * (2 + generator() % 2);
    auto pages = static_cast<char *>(
        mmap(nullptr, size + 2 * guard, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    mprotect(pages + guard, size, PROT_READ | PROT_WRITE);
    ucontext_t here, there;
    getcontext(&there);
    there.uc_stack = {pages + guard, 0, size};
    there.uc_link = &here;
    handed_over = rest;
    makecontext(&there, reinterpret_cast<void (*)()>(take_over), 1, 0);
    swapcontext(&here, &there);
    munmap(pages, size + 2 * guard);
}

FRAME void in_handler(route rest)
{
    struct sigaction action = {};
    action.sa_handler = take_over;
    action.sa_flags = SA_NODEFER;
    sigaction(SIGUSR2, &action, nullptr);
    handed_over = rest;
    raise(SIGUSR2);
    KEEP(rest);
}

static unsigned replacements;

FRAME void in_plugin(route rest)
{
    static void *last_function;
    static bool last_was_small;
    bool small = generator() % 2;
    void *plugin = dlopen(small ? "./small.so" : "./large.so", RTLD_NOW);
    void *function = dlsym(plugin, "through_plugin");
    replacements += function == last_function && small != last_was_small;
    last_function = function;
    last_was_small = small;
    reinterpret_cast<void (*)(void (*)(route), route)>(function)(go_on, rest);
    // A library that was opened with RTLD_DEEPBIND calls the C library's own dlclose.
    static void *own = dlsym(dlopen("libc.so.6", RTLD_NOW), "dlclose");
    (own && generator() % 2 ? reinterpret_cast<int (*)(void *)>(own) : dlclose)(plugin);
}

// No unwind table covers this, as with code that is made at run time.
extern "C" void without_tables(route rest, void (*next)(route));
__asm__(".pushsection .text\n.type without_tables, %function\nwithout_tables:\n"
#ifdef __aarch64__
        "stp x29, x30, [sp, -16]!\nblr x1\nldp x29, x30, [sp], 16\nret\n"
#else
        "push %rax\ncall *%rsi\npop %rax\nret\n"
#endif
        ".size without_tables, . - without_tables\n.popsection");

FRAME void go_on(route rest)
{
    switch (*rest++) {
    case 'a':
        return plain<0>(rest);
    case 'b':
        return plain<1>(rest);
    case 't':
        return tail_call(rest);
    case 'l':
        return with_alloca(rest);
    case 'v':
        return with_array(rest);
    case 'g':
        return realigned(rest);
    case 'G':
        return realigned_with_alloca(rest);
    case 'r':
        return recurse(rest, generator() % 3);
    case 'R':
        return recurse(rest, 120 + generator() % 2 * 20);
    case 'j':
        return with_longjmp(rest);
    case 'x':
        return with_exception(rest);
    case 'T':
        return in_thread(rest);
    case 'c':
        return in_context(rest);
    case 's':
        return in_handler(rest);
    case 'p':
        return in_plugin(rest);
    case 'n':
        return without_tables(rest, go_on);
    default:
        return send();
    }
}

static std::string new_route(const char *rare)
{
    static const char common[] = "aabbtlllvvgGrjx";
    std::string letters;
    for (unsigned count = generator() % 5; count; count--)
        letters += common[generator() % strlen(common)];
    if (generator() % 6 == 0)
        letters.insert(generator() % (letters.size() + 1), 1, rare[generator() % strlen(rare)]);
    return letters;
}

int main(int argc, char **argv)
{
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
    generator.seed(atoi(argv[1]));
    int calls = atoi(argv[2]);
    std::vector<std::string> routes = {"T", "c", "s", "p", "n", "R", "ll", "lal", "vl", "cs", "Tc"};
    while (routes.size() < 300)
        routes.push_back(new_route("TTccssppn"));
    // Unloading a file makes the recorder forget all stacks, so most of the run does without.
    while (sends < calls) {
        const std::string &letters = routes[generator() % routes.size()];
        if (sends > calls / 4 * 3 || letters.find('p') == std::string::npos)
            go_on(letters.c_str());
    }
    fprintf(stderr, "%u plugins took the place of the other\n", replacements);
    return MPI_Finalize();
}
