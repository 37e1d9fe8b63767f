/* Fails in the way that the argument names, and prints what a program can see of it. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

static void show(int code)
{
    int class = -1;
    MPI_Error_class(code, &class);
    printf("returned class %d\n", class);
}

static int send_to_nobody(void)
{
    return MPI_Send(NULL, 0, MPI_INT, 99, 0, MPI_COMM_WORLD);
}

/* A short receive, and then requests of other kinds. */
static void wait_for_all(void)
{
    int words[4] = {0};
    MPI_Request requests[4];
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    MPI_Irecv(words, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Ibarrier(MPI_COMM_WORLD, &requests[1]);
    MPI_Recv_init(NULL, 0, MPI_INT, 0, 1, MPI_COMM_WORLD, &requests[2]);
    MPI_Start(&requests[2]);
    MPI_Isend(NULL, 0, MPI_INT, 0, 1, MPI_COMM_WORLD, &requests[3]);
    MPI_Send(words + 2, 2, MPI_INT, 0, 0, MPI_COMM_WORLD);
    show(MPI_Waitall(4, requests, MPI_STATUSES_IGNORE));
    for (int i = 0; i < 4; i++)
        printf("returned with request %d %s\n", i,
               requests[i] == MPI_REQUEST_NULL ? "null" : "kept");
}

int main(int argc, char **argv)
{
    const char *way = argv[argc - 1];
    setvbuf(stdout, NULL, _IONBF, 0);
    MPI_Init(NULL, NULL);
    if (strcmp(way, "waitall") == 0)
        wait_for_all();
    if (strcmp(way, "loop") == 0) {
        MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
        for (int i = 0; i < 100; i++)
            send_to_nobody();
        MPI_Barrier(MPI_COMM_NULL); /* elsewhere */
        MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_ARE_FATAL);
        send_to_nobody();
    }
    if (strcmp(way, "open") == 0) {
        MPI_File file;
        MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
        show(MPI_File_open(MPI_COMM_SELF, "absent/", MPI_MODE_RDONLY, MPI_INFO_NULL, &file));
    }
#ifdef MPI_ERRORS_ABORT
    if (strcmp(way, "abort") == 0) {
        MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_ABORT);
        show(send_to_nobody());
    }
#endif
#ifdef MPICH_NUMVERSION
    /* fitrace does not wrap this function. */
    if (strcmp(way, "extension") == 0) {
        MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
        show(MPIX_Comm_agree(MPI_COMM_WORLD, NULL));
    }
#endif
    return MPI_Finalize();
}
