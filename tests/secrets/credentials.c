/* Passes its second argument to MPI in each way that a password can reach it. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    char url[200], value[MPI_MAX_INFO_VAL + 1];
    int found;
    MPI_Info info;
    MPI_File file;
    MPI_Init(&argc, &argv);
    const char *secret = argv[2];
    snprintf(url, sizeof url, "ufs:absent/s3://me:%s@host/data", secret);
    MPI_Info_create(&info);
    MPI_Info_set(info, "s3_secret_access_key", secret);
    MPI_Info_set(info, "endpoint", url);
    MPI_Info_set(info, "cb_nodes", "2");
    MPI_Info_get(info, "s3_secret_access_key", MPI_MAX_INFO_VAL, value, &found);
    printf("the program reads %s\n", value);
    MPI_Info_get(MPI_INFO_ENV, "argv", MPI_MAX_INFO_VAL, value, &found);
    MPI_File_open(MPI_COMM_WORLD, url, MPI_MODE_RDONLY, info, &file);
    MPI_Info_free(&info);
    MPI_Finalize();
    return 0;
}
