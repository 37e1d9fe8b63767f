"""Prints a C program with COUNT call sites, one to a line, in functions of EACH."""
import sys

count, each = int(sys.argv[1]), int(sys.argv[2])
starts = range(0, count, each)
print("#include <mpi.h>\nstatic int rank;")
for start in starts:
    print(f"static void part{start}(void) {{")
    print("MPI_Comm_rank(MPI_COMM_WORLD, &rank);\n" * each + "}")
print("int main(void) { MPI_Init(0, 0);")
print("".join(f"part{start}();" for start in starts))
print("return MPI_Finalize(); }")
