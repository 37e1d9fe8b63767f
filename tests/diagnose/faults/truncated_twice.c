/* One truncation is returned to the program, and a later one at another line ends the job.
 * @expect error truncation 0 1
 * @also error truncation
 * @says has room for 16 bytes[^\n]*\n[^\n]*ended the job
 * @never returned the error to the program\n[^\n]*ended the job */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    char text[64] = "";
    if (rank == 0) {
        MPI_Send(text, 64, MPI_CHAR, 1, 0, WORLD); /* @site */
        MPI_Send(text, 64, MPI_CHAR, 1, 1, WORLD);
    } else {
        MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
        MPI_Recv(text, faulty ? 8 : 64, MPI_CHAR, 0, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
        MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
        MPI_Recv(text, faulty ? 16 : 64, MPI_CHAR, 0, 1, WORLD, MPI_STATUS_IGNORE);
    }
    return MPI_Finalize();
}
