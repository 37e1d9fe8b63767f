/* Puts its host, its user, its folder and its argument wherever a trace may hold them. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    char host[MPI_MAX_PROCESSOR_NAME], folder[512], text[2048];
    int size, rank, flag;
    MPI_Info info;
    MPI_Comm comm;
    MPI_File file;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Get_processor_name(host, &size);
    if (!getcwd(folder, sizeof folder))
        return 1;

    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    snprintf(text, sizeof text, "%.20s on %.20s", getenv("USER"), host);
    MPI_Comm_set_name(comm, text);

    MPI_Info_create(&info);
    MPI_Info_set(info, "host", "idle-machine");
    MPI_Info_set(info, "contact", "ofi://192.0.2.7:4000 at [fe80::1234]:80 or gate.example.org");
    /* Values of many sizes grow when they are anonymised, and so do the chunks that hold them. */
    for (int round = 0; round < 1500; round++) {
        strcpy(text, "/q");
        for (int part = 0; part < round % 120; part++)
            strcat(text, "/q");
        MPI_Info_set(info, "note", text);
        for (int poll = 0; poll < 3; poll++)
            MPI_Iprobe(MPI_ANY_SOURCE, 9, comm, &flag, MPI_STATUS_IGNORE);
    }
    MPI_Info_free(&info);

    snprintf(text, sizeof text, "%s/%s.h5", folder, argv[1]);
    MPI_File_open(MPI_COMM_SELF, text, MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
    MPI_Barrier(comm);
    if (rank == 1)
        *(volatile int *)NULL = 0; /* the crash */
    MPI_Barrier(comm);
    MPI_Comm_free(&comm);
    return MPI_Finalize();
}
