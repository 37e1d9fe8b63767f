/* Loads from a buffer that is being received. An optimiser makes the first few although their
 * conditions are false. The others are the program's own, in the forms that compilers give them. */
#include "common.h"

static struct {
    int whole[64];
    double real[64];
} in;

/* They are not static, so the compiler cannot know that all are zero. */
int wanted[64], whole_out[64], rounds = 64;
double real_out[64];

STEP sum_where_wanted(void)
{
    int sum = 0;
    for (int i = 0; i < rounds; i++)
        if (wanted[i])
            sum += in.whole[0] * i;
    sink = sum;
}

STEP scale_where_wanted(void)
{
    for (int i = 0; i < rounds; i++)
        if (wanted[i])
            real_out[i] *= in.real[0];
}

STEP choose_one(void)
{
    sink = wanted[0] ? in.whole[0] : rounds;
}

STEP choose_each(void)
{
    for (int i = 0; i < 64; i++)
        whole_out[i] = wanted[i] ? in.whole[i] : i;
}

STEP compare_if_wanted(void)
{
    if (wanted[0] && in.whole[0] == 3)
        sink = 1;
}

STEP compare(void)
{
    if (in.whole[0] == 3) /* @error compare: read a buffer */
        sink = 1;
}

STEP compare_reals(void)
{
    if (in.real[0] > 3) /* @error reals: read a buffer */
        sink = 1;
}

STEP add_up(void)
{
    int sum = 0;
    for (int i = 0; i < rounds; i++)
        sum += in.whole[i]; /* @error sum: read a buffer */
    sink = sum;
}

STEP scale(void)
{
    for (int i = 0; i < rounds; i++)
        real_out[i] = 2 * in.real[i] + 1; /* @error scale: read a buffer */
}

STEP pass_on(void)
{
    srand((unsigned)in.whole[0] + 1); /* @error pass: read a buffer */
}

/* A macro, so that each receive has a line of its own. */
#define DURING(step, member)                                                                       \
    do {                                                                                           \
        MPI_Request request;                                                                       \
        MPI_Irecv(in.member, sizeof in.member, MPI_BYTE, 1 - rank, 0, WORLD, &request);            \
        if (!rank)                                                                                 \
            step();                                                                                \
        MPI_Send(other_end, sizeof in.member, MPI_BYTE, 1 - rank, 0, WORLD);                       \
        MPI_Wait(&request, IGNORE);                                                                \
    } while (0)

int main(int argc, char **argv)
{
    start(argc, argv);
    DURING(sum_where_wanted, whole);
    DURING(scale_where_wanted, real);
    DURING(choose_one, whole);
    DURING(choose_each, whole);
    DURING(compare_if_wanted, whole);
    if (faulty) {
        DURING(compare, whole);      /* @call compare */
        DURING(compare_reals, real); /* @call reals */
        DURING(add_up, whole);       /* @call sum */
        DURING(scale, real);         /* @call scale */
        DURING(pass_on, whole);      /* @call pass */
    }
    return MPI_Finalize();
}
