/* Rank 1 does not close a parallel file, which is collective inside HDF5.
 * @hangs @optimised
 * @expect error deadlock 0 1
 * @says in H5Fclose, called from save at hdf5_close_skipped.c:16
 * @never libhdf5 */
#include "../case.h"
#include <hdf5.h>

static void save(const char *name)
{
    hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_mpio(access, WORLD, MPI_INFO_NULL);
    hid_t file = H5Fcreate(name, H5F_ACC_TRUNC, H5P_DEFAULT, access);
    H5Gclose(H5Gcreate2(file, "mesh", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    if (!faulty || rank == 0)
        H5Fclose(file); /* @site */
    H5Pclose(access);
}

int main(int argc, char **argv)
{
    start(argc, argv);
    save(faulty ? "faulty.h5" : "correct.h5");
    MPI_Barrier(WORLD); /* @site */
    return MPI_Finalize();
}
