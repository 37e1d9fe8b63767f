/* On 1 rank: a call for each kind of parameter that the other programs here leave out. */
#include <mpi.h>
#include <stddef.h>

static void combine(void *in, void *inout, int *count, MPI_Datatype *datatype)
{
    (void)in, (void)inout, (void)count, (void)datatype;
}

static void use_datatypes(void)
{
    int sizes[] = {4, 6}, grid[] = {1, 1}, counts[3], combiner;
    int distributions[] = {MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC};
    int blocks[] = {MPI_DISTRIBUTE_DFLT_DARG, 2};
    MPI_Datatype array, wide, real;
    MPI_Count size;
    MPI_Aint address;
    MPI_Type_create_darray(1, 0, 2, sizes, distributions, blocks, grid, MPI_ORDER_FORTRAN, MPI_INT,
                           &array);
    MPI_Type_get_envelope(array, &counts[0], &counts[1], &counts[2], &combiner);
    MPI_Type_size_x(array, &size);
    MPI_Type_create_resized(array, -8, (MPI_Aint)1 << 40, &wide);
    MPI_Type_match_size(MPI_TYPECLASS_REAL, 8, &real);
    MPI_Get_address(sizes, &address);
    MPI_Type_free(&wide);
    MPI_Type_free(&array);
}

static void use_communicators(void)
{
    int result, found, *limit, dims[] = {0, 3}, self = 0, weight = 7;
    MPI_Comm node, graph;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_compare(node, MPI_COMM_WORLD, &result);
    MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &limit, &found);
    MPI_Dims_create(12, 2, dims);
    MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 1, &self, &weight, 1, &self, &weight,
                                   MPI_INFO_NULL, 0, &graph);
    MPI_Topo_test(graph, &result);
    MPI_Comm_free(&graph);
    MPI_Comm_free(&node);
}

static void use_a_window_and_a_file(void)
{
    void *base;
    MPI_Win win;
    MPI_File file;
    MPI_Win_allocate(64, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &win);
    MPI_Win_fence(MPI_MODE_NOPRECEDE | MPI_MODE_NOSUCCEED, win);
    MPI_Win_free(&win);
    MPI_File_open(MPI_COMM_SELF, "data.bin", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
    MPI_File_seek(file, (MPI_Offset)1 << 33, MPI_SEEK_SET);
    MPI_File_close(&file);
}

static void use_the_tool_interface(void)
{
    int level, index, none = 0, verbosity, binding, scope;
    MPI_Datatype datatype;
    MPI_T_enum values;
    MPI_T_init_thread(MPI_THREAD_SINGLE, &level);
    MPI_T_cvar_get_info(0, NULL, &none, &verbosity, &datatype, &values, NULL, &none, &binding,
                        &scope);
    MPI_T_pvar_get_index("no such variable", MPI_T_PVAR_CLASS_TIMER, &index);
#if MPI_VERSION >= 4
    MPI_T_event_callback_set_info(NULL, MPI_T_CB_REQUIRE_THREAD_SAFE, MPI_INFO_NULL);
#endif
    MPI_T_finalize();
}

int main(void)
{
    static char room[1024];
    void *detached;
    int level, size;
    MPI_Op op;
    MPI_Errhandler handler;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &level);
    use_datatypes();
    use_communicators();
    use_a_window_and_a_file();
    use_the_tool_interface();
    MPI_Buffer_attach(room, sizeof room);
    MPI_Buffer_detach(&detached, &size);
    MPI_Op_create(combine, 0, &op);
    MPI_Op_free(&op);
    MPI_Comm_get_errhandler(MPI_COMM_WORLD, &handler);
    MPI_Errhandler_free(&handler);
#if MPI_VERSION >= 5
    int yes = 0, no = 0, set = 0;
    MPI_Abi_get_fortran_booleans(sizeof yes, &yes, &no, &set);
#endif
    return MPI_Finalize();
}
