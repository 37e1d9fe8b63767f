/* Two of many receives share an element.
 * @expect error buffer-overlap 1
 * @says writes 20 bytes
 * @never times in all */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    static int cells[4 * 200 + 8];
    MPI_Request requests[200];
    for (int row = 0; row < 200; row++) {
        int count = faulty && row == 77 ? 5 : 4;
        if (rank == 0)
            MPI_Isend(cells, count, MPI_INT, 1, row, WORLD, &requests[row]);
        else
            MPI_Irecv(cells + 4 * row, count, MPI_INT, 0, row, WORLD, &requests[row]); /* @site */
    }
    MPI_Waitall(200, requests, MPI_STATUSES_IGNORE);
    return MPI_Finalize();
}
