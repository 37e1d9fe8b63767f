/* Makes, uses, frees and leaks each kind of handle, on 2 ranks. */
#include <mpi.h>
#include <stddef.h>

static int rank;

static int on_delete(MPI_Comm comm, int keyval, void *value, void *state)
{
    (void)keyval, (void)value, (void)state;
    int inter;
    return MPI_Comm_test_inter(comm, &inter);
}

static void communicators(void)
{
    MPI_Comm alone, copy, late, pair[2];
    MPI_Comm_split(MPI_COMM_WORLD, rank ? 0 : MPI_UNDEFINED, 0, &alone);
    MPI_Comm_dup(MPI_COMM_WORLD, &copy);
    MPI_Comm_set_name(copy, "halo: \"x\"");
    int keyval;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, on_delete, &keyval, NULL);
    MPI_Comm_set_attr(copy, keyval, NULL);
    MPI_Comm_free(&copy);

    MPI_Request request;
    MPI_Comm_idup(MPI_COMM_WORLD, &late, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);

    MPI_Group first, again, reversed;
    int range[][3] = {{1, 0, -1}};
    MPI_Comm_group(late, &first);
    MPI_Comm_group(late, &again);
    MPI_Group_free(&again);
    MPI_Group_range_incl(first, 1, range, &reversed);
    for (int i = 0; i < 2; i++)
        MPI_Comm_create_group(late, reversed, 3, &pair[i]); /* leaked */
    MPI_Group_free(&first);
    MPI_Group_free(&reversed);
    MPI_Comm_free(&late);
    if (alone != MPI_COMM_NULL)
        MPI_Comm_free(&alone);
}

static void datatypes(void)
{
    MPI_Datatype column, record, records, parts[4];
    MPI_Type_vector(3, 2, 5, MPI_INT, &column);
    const int lengths[] = {1, 1, 2};
    const MPI_Aint offsets[] = {0, 64, 128};
    const MPI_Datatype types[] = {column, MPI_DOUBLE_INT, MPI_CHAR};
    MPI_Type_create_struct(3, lengths, offsets, types, &record);
    MPI_Type_contiguous(4, record, &records);
    MPI_Type_commit(&records);

    int integers[8];
    MPI_Aint addresses[1];
    MPI_Type_get_contents(records, 8, 1, 1, integers, addresses, parts);
    MPI_Type_free(&parts[0]);
    MPI_Type_free(&record);
    MPI_Type_free(&records);
    MPI_Type_free(&column);

    char packed[16];
    int position = 4;
    MPI_Pack(&rank, 1, MPI_INT, packed, sizeof packed, &position, MPI_COMM_WORLD);
}

static void files(void)
{
    MPI_Info info;
    MPI_File file;
    int data[4] = {0};
    MPI_Info_create(&info);
    MPI_Info_set(info, "access_style", "read_once");
    MPI_File_open(MPI_COMM_WORLD, "data.bin", MPI_MODE_CREATE | MPI_MODE_RDWR, info, &file);
    MPI_Info_free(&info);
    MPI_File_write_at_all(file, (MPI_Offset)16 * rank, data, 4, MPI_INT, MPI_STATUS_IGNORE);
    MPI_File_read_at(file, (MPI_Offset)16 * rank, data, 3, MPI_INT, MPI_STATUS_IGNORE);
    MPI_File_close(&file);
}

static void windows(void)
{
    MPI_Win win;
    int *base, one = 1, old;
    MPI_Win_allocate(64, sizeof *base, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &win);
    MPI_Win_fence(0, win);
    MPI_Put(&one, 1, MPI_INT, 1 - rank, 3, 1, MPI_INT, win);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
    MPI_Win_lock(MPI_LOCK_SHARED, 1 - rank, 0, win);
    MPI_Fetch_and_op(NULL, &old, MPI_INT, 1 - rank, 3, MPI_NO_OP, win);
    MPI_Win_unlock(1 - rank, win);
    MPI_Barrier(MPI_COMM_WORLD);

    MPI_Group everyone;
    MPI_Win_get_group(win, &everyone);
    MPI_Win_post(everyone, 0, win);
    MPI_Win_start(everyone, 0, win);
    MPI_Get(&old, 1, MPI_INT, 1 - rank, 3, 1, MPI_INT, win);
    MPI_Win_complete(win);
    MPI_Win_wait(win);
    MPI_Group_free(&everyone);
    MPI_Win_free(&win);
}

static void tools(void)
{
    int provided, name_length = 8, no_text = 0, verbosity, bind, scope;
    char name[8];
    MPI_Datatype type;
    MPI_T_enum values;
    MPI_T_init_thread(MPI_THREAD_SINGLE, &provided);
    MPI_T_cvar_get_info(0, name, &name_length, &verbosity, &type, &values, NULL, &no_text, &bind,
                        &scope);
    MPI_T_cvar_get_index("no such variable", &bind);
    MPI_T_finalize();
}

int main(void)
{
    int flag;
    MPI_Initialized(&flag);
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    communicators();
    datatypes();
    files();
    windows();
    tools();
    MPI_Wtime();

    MPI_Request forgotten;
    MPI_Irecv(&flag, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &forgotten);
    MPI_Finalize();
    return MPI_Finalized(&flag);
}
