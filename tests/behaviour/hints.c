/* Copies an info object that has many entries. */
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Info info, copy;
    MPI_Init(NULL, NULL);
    MPI_Info_create(&info);
    for (int i = 0; i < 300; i++) {
        char key[16];
        snprintf(key, sizeof key, "hint%d", i);
        MPI_Info_set(info, key, "on");
    }
    MPI_Info_dup(info, &copy);
    return MPI_Finalize();
}
