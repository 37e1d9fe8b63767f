/* backlog WORK0 WORK1: rank 0 receives rank 1's answers long after they were sent, so that many are
 * under way wherever a journal is cut. Each rank makes so many other calls in a step. Half way,
 * rank 1 sends with a wrong tag, and rank 0 ends by waiting for the right one. */
#include "case.h"

enum {
    STEPS = 3000,
    LAG = 40,
    QUESTION = 7,
    WRONG = 8,
    LAST = 9,
    FIRST_ANSWER = 100,
};

static void work(int calls, int step)
{
    for (int call = 0; call < calls; call++)
        MPI_Send(&step, call % 2, MPI_INT, MPI_PROC_NULL, call * step % 30000, WORLD);
}

static void ask(int step)
{
    int answer;
    if (step < STEPS)
        MPI_Ssend(&step, 1, MPI_INT, 1, QUESTION, WORLD);
    if (step >= LAG)
        MPI_Recv(&answer, 1, MPI_INT, 1, FIRST_ANSWER + step - LAG, WORLD, MPI_STATUS_IGNORE);
}

static void answer(int step)
{
    int question;
    MPI_Recv(&question, 1, MPI_INT, 0, QUESTION, WORLD, MPI_STATUS_IGNORE);
    MPI_Send(&step, 1, MPI_INT, 0, FIRST_ANSWER + step, WORLD);
    if (step == STEPS / 2)
        MPI_Send(&step, 1, MPI_INT, 0, WRONG, WORLD);
}

int main(int argc, char **argv)
{
    int last;
    start(argc, argv);
    for (int step = 0; step < (rank ? STEPS : STEPS + LAG); step++) {
        (rank ? answer : ask)(step);
        work(atoi(argv[1 + rank]), step);
    }
    if (rank == 0)
        MPI_Recv(&last, 1, MPI_INT, 1, LAST, WORLD, MPI_STATUS_IGNORE);
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}
