/* Buffers against their variables. Each comment with a severity gives the finding of the next line,
 * in the faulty run. The twin, and every other line, must get none. No fault here does damage: most
 * are in a broadcast to nobody, or only read. */
#include "../case.h"
#include <alloca.h>
#include <complex.h>
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

#define APART __attribute__((noinline)) static
#define SELF MPI_COMM_SELF
#define OR(wrong, right) (faulty ? (wrong) : (right))
#define SHOW(buffer, count, type) MPI_Bcast(buffer, count, type, 0, SELF)
#define IGNORE MPI_STATUS_IGNORE

struct particle {
    int id;
    double position[3], mass;
    char label[6];
    float charge;
};

static void *heap;
double field[4][8];
static struct particle particles[3];
static struct {
    int count;
    double values[];
} flexible = {3, {1, 2, 3}};

APART void share(void *buffer, int count, MPI_Datatype type)
{
    SHOW(buffer, count, type);
    __asm__ volatile("");
}

APART void types(void)
{
    double x[8] = {0}, *pointer = heap;
    long total = 0;
    static float saved[4];
    struct particle one = {0};
    /* error buffer-type: MPI_INT for `x`, which holds double */
    SHOW(x, 8, OR(MPI_INT, MPI_DOUBLE));
    /* error buffer-type: `saved` is float[4] */
    SHOW(saved, 4, OR(MPI_INT, MPI_FLOAT));
    /* error buffer-type: `field` is double[4][8] */
    SHOW(field[1], 8, OR(MPI_FLOAT, MPI_DOUBLE));
    /* error buffer-type: `one.mass` */
    SHOW(&one.mass, 1, OR(MPI_LONG, MPI_DOUBLE));
    /* error buffer-type: `one.charge` */
    SHOW(one.position, OR(7, 4), MPI_DOUBLE);
    /* error buffer-type: holds a pointer */
    SHOW(OR((void *)&pointer, pointer), 1, MPI_DOUBLE);
    /* warning buffer-type: use MPI_BYTE */
    SHOW(&total, 2 - !faulty, OR(MPI_INT, MPI_LONG));
    MPI_Datatype type = OR(MPI_INT, MPI_LONG);
    /* error buffer-type: `total` */
    MPI_Allreduce(MPI_IN_PLACE, &total, 1, type, MPI_SUM, WORLD);
    /* error buffer-type: declared in types at */
    share(x, 2, OR(MPI_LONG, MPI_DOUBLE));
    MPI_Bsend(x, 1, MPI_DOUBLE, rank, 0, WORLD);
    type = OR(MPI_DOUBLE, MPI_BYTE);
    /* error buffer-type: `total` */
    MPI_Recv(&total, OR(1, 8), type, rank, 0, WORLD, IGNORE);
}

static MPI_Datatype committed(MPI_Datatype type)
{
    MPI_Type_commit(&type);
    return type;
}

static MPI_Datatype particle_type(MPI_Datatype charge, MPI_Aint extent)
{
    MPI_Aint places[] = {offsetof(struct particle, charge), offsetof(struct particle, position),
                         offsetof(struct particle, label), offsetof(struct particle, id)};
    MPI_Datatype members[] = {charge, MPI_DOUBLE, MPI_CHAR, MPI_INT}, plain, type;
    MPI_Type_create_struct(4, (int[]){1, 4, 6, 1}, places, members, &plain);
    MPI_Type_create_resized(plain, 0, extent, &type);
    MPI_Type_free(&plain);
    return committed(type);
}

APART void derived(void)
{
    MPI_Datatype type = particle_type(OR(MPI_INT, MPI_FLOAT), sizeof *particles);
    /* error buffer-type: a datatype with MPI_INT */
    SHOW(particles, 3, type);
    MPI_Type_free(&type);
    type = particle_type(MPI_FLOAT, sizeof *particles - OR(4, 0));
    /* error buffer-type: `particles. */
    SHOW(particles, 2, type);
    MPI_Type_free(&type);
    type = particle_type(MPI_FLOAT, sizeof *particles);
    /* error buffer-bounds: past the end of `particles` */
    SHOW(&particles[1].id, OR(3, 2), type);
    MPI_Type_free(&type);
    MPI_Type_vector(4, 1, 8, MPI_DOUBLE, &type);
    type = committed(type);
    /* error buffer-bounds: 64 bytes past the end of `field` */
    SHOW(&field[OR(1, 0)][7], 1, type);
    MPI_Type_free(&type);

    int count = 0;
    double values[2] = {0};
    MPI_Aint places[2];
    MPI_Get_address(&count, &places[0]);
    MPI_Get_address(values, &places[1]);
    MPI_Datatype members[] = {MPI_INT, OR(MPI_FLOAT, MPI_DOUBLE)};
    MPI_Type_create_struct(2, (int[]){1, 2}, places, members, &type);
    type = committed(type);
    /* error buffer-type: `values` */
    SHOW(MPI_BOTTOM, 1, type);
    MPI_Type_free(&type);
    places[1] -= places[0];
    places[0] = 0;
    MPI_Type_create_struct(2, (int[]){1, 2}, places, (MPI_Datatype[]){MPI_INT, MPI_DOUBLE}, &type);
    type = committed(type);
    SHOW(&count, 1, type);
    MPI_Type_free(&type);
}

APART void bounds(void)
{
    int a[4] = {0}, got[2], counts[] = {2, 2}, places[] = {0, OR(3, 2)}, n = OR(3, 2);
    char text[10] = "";
    static int room[4];
    /* error buffer-bounds: 4 bytes past the end of `a` */
    SHOW(a + 2, n, MPI_INT);
    /* error buffer-bounds: 1 byte past the end of `text` */
    SHOW(text, OR(11, 10), MPI_BYTE);
    /* error buffer-bounds: `field` */
    SHOW(field, OR(33, 32), MPI_DOUBLE);
    /* error buffer-bounds: 8 bytes past */
    MPI_Scatter(a, n, MPI_INT, heap, n, MPI_INT, 0, WORLD);
    /* error buffer-bounds: 4 bytes past */
    MPI_Scatterv(a, counts, places, MPI_INT, got, 2, MPI_INT, 0, WORLD);
    MPI_Gather(got, 2, MPI_INT, rank ? got : a, 2, MPI_INT, 0, WORLD);
    MPI_Send(a, 100, MPI_DOUBLE, MPI_PROC_NULL, 0, WORLD);

    MPI_Bsend(a, 2, MPI_INT, rank, 0, WORLD);
    /* warning buffer-bounds: a longer one */
    MPI_Recv(got, n, MPI_INT, rank, 0, WORLD, IGNORE);
    MPI_Request request;
    int *volatile unseen = room;
    memcpy(heap, unseen, OR(5, 4) * sizeof *room);
    /* error buffer-bounds: 4 bytes past */
    MPI_Irecv(room, OR(9, 4), MPI_INT, 0, 0, SELF, &request);
    MPI_Send(heap, OR(5, 4), MPI_INT, 0, 0, SELF);
    MPI_Wait(&request, IGNORE);
}

APART void put(MPI_Win window)
{
    int deep[1000] = {0};
    /* error buffer-bounds: of put */
    MPI_Put(deep, 1, MPI_INT, rank, 0, 1, MPI_INT, window);
    if (!faulty)
        MPI_Win_fence(0, window);
}

APART void windows_and_files(void)
{
    int exposed[4], origin[2] = {0}, n = OR(3, 2);
    MPI_Win window;
    /* error buffer-bounds: a window that runs 8 bytes */
    MPI_Win_create(exposed, n * 8, sizeof(int), MPI_INFO_NULL, WORLD, &window);
    MPI_Win_fence(0, window);
    /* error buffer-bounds: `origin` */
    MPI_Put(origin, n, MPI_INT, rank, 1, n, MPI_INT, window);
    put(window);
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);

    MPI_File file;
    MPI_File_open(SELF, rank ? "one" : "zero", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL,
                  &file);
    /* error buffer-type: `origin` */
    MPI_File_write(file, origin, 2, OR(MPI_FLOAT, MPI_INT), IGNORE);
    MPI_File_close(&file);
}

APART void post(MPI_Request *request)
{
    int message[4] = {0};
    static int lasting[4];
    /* error buffer-bounds: on the stack of post */
    MPI_Isend(OR(message, lasting), 4, MPI_INT, 0, 0, SELF, request);
}

static inline __attribute__((always_inline)) void post_inline(MPI_Request *request)
{
    int note[4] = {0};
    /* warning buffer-bounds: on the stack of post_inline */
    MPI_Isend(OR(note, heap), 4, MPI_INT, 0, 0, SELF, request);
}

APART void finish(MPI_Request *request)
{
    MPI_Recv((int *)heap + 4, 4, MPI_INT, 0, 0, SELF, IGNORE);
    MPI_Wait(request, IGNORE);
    __asm__ volatile("");
}

APART void post_and_see_complete(MPI_Request *request)
{
    int message[4] = {0}, done = 0;
    MPI_Irecv(message, 4, MPI_INT, 0, 0, SELF, request);
    MPI_Send(heap, 4, MPI_INT, 0, 0, SELF);
    while (!done)
        MPI_Request_get_status(*request, &done, IGNORE);
}

APART void lifetimes(void)
{
    MPI_Request request;
    int own[4] = {0};
    post(&request);
    finish(&request);
    post_inline(&request);
    finish(&request);
    MPI_Isend(own, 4, MPI_INT, 0, 0, SELF, &request);
    finish(&request);
    post_and_see_complete(&request);
    MPI_Wait(&request, IGNORE);
}

APART void use_as_indices(int *indices)
{
    share(indices, 3, MPI_INT);
}

/* With optimisation the call is a jump, so this function has no frame. */
__attribute__((noinline)) void show_indices(int *indices)
{
    SHOW(indices, 3, MPI_INT);
}

APART void habits(void)
{
    struct {
        double x, y, z;
        int tag;
    } point = {0};
    struct {
        double value;
        int rank;
    } best[2] = {{0}};
    struct {
        int value, rank;
    } pair = {0};
    union {
        int whole;
        double real;
    } either = {0};
    enum {
        RED
    } colour = RED;
    double complex waves[2] = {0};
    double pool[16] = {0};
    long wide = 0;
    unsigned positive = 0;
    bool flag = false;
    char bytes[64] = "";
    SHOW(&point.x, 3, MPI_DOUBLE);
    SHOW(&point, sizeof point, MPI_BYTE);
    SHOW(&point, sizeof point, MPI_CHAR);
    SHOW(best, 2, MPI_DOUBLE_INT);
    SHOW(&pair, 1, MPI_2INT);
    SHOW(&either, 1, MPI_DOUBLE);
    SHOW(&colour, 1, MPI_INT);
    SHOW(waves, 4, MPI_DOUBLE);
    SHOW(pool, 8, MPI_C_DOUBLE_COMPLEX);
    SHOW(&wide, 1, MPI_LONG_LONG);
    SHOW(&positive, 1, MPI_INT);
    SHOW(&flag, 1, MPI_C_BOOL);
    SHOW(bytes, 8, MPI_DOUBLE);
    SHOW(pool, 128, MPI_PACKED);
    SHOW(&heap, 1, MPI_AINT);
    SHOW(&flexible, 28, MPI_BYTE);
    SHOW(pool + 16, 0, MPI_INT);
    use_as_indices((int *)(pool + 4));
    show_indices((int *)(pool + 8));
    MPI_Bsend(pool, 2, MPI_DOUBLE, rank, 0, WORLD);
    MPI_Recv(&point.y, 3, MPI_DOUBLE, rank, 0, WORLD, IGNORE);
}

/* With optimisation the two arrays share their memory, and the two calls may be merged. */
APART void scopes(int which)
{
    if (which) {
        int whole[64] = {0};
        SHOW(whole, 64, MPI_INT);
    } else {
        double real[40] = {0};
        SHOW(real, 40, MPI_DOUBLE);
    }
}

APART void aligned(int length)
{
    _Alignas(64) float lanes[16] = {0};
    int varying[length];
    SHOW(varying, length, MPI_INT);
    /* error buffer-bounds: `lanes` */
    SHOW(lanes, OR(17, 16), MPI_FLOAT);
}

/* One path at many places on the stack. */
APART void *shifting(void *unused)
{
    short few[3] = {0};
    for (int length = 1; length < 200; length += 5) {
        share(alloca(length * sizeof(int)), length, MPI_INT);
        /* error buffer-bounds: `few` */
        SHOW(few, OR(4, 3), MPI_SHORT);
    }
    return unused;
}

int main(int argc, char **argv)
{
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
    take_place(argc, argv);
    heap = calloc(1, 4096);
    MPI_Buffer_attach(malloc(4096), 4096);
    types();
    derived();
    bounds();
    windows_and_files();
    lifetimes();
    habits();
    scopes(0);
    scopes(size);
    aligned(size);
    pthread_t thread;
    pthread_create(&thread, NULL, shifting, NULL);
    pthread_join(thread, NULL);
    shifting(NULL);
    return MPI_Finalize();
}
