/* On 1 rank: loads the Python library of the first argument once MPI runs, and has it call MPI. */
#include <dlfcn.h>
#include <mpi.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    void *python = dlopen(argv[1], RTLD_NOW | RTLD_GLOBAL);
    void (*start)(void) = (void (*)(void))dlsym(python, "Py_Initialize");
    int (*run)(const char *) = (int (*)(const char *))dlsym(python, "PyRun_SimpleString");
    start();
    run("import ctypes\nctypes.CDLL(None).MPI_Query_thread(ctypes.byref(ctypes.c_int()))\n1 / 0");
    return MPI_Finalize();
}
