#include "mpi/objects/objects.h"

#include "record/encoding/values.h"
#include "record/journal/checkpoints.h"

enum {
    INFO_TEXT_MAX = 1024, /* the longest key or value of any ABI */
};

static void learn_group(struct ftr_mpi_handle *handle)
{
    ((struct ftr_mpi_group *)handle)->members = ftr_mpi_members_of((MPI_Group)handle->base.key);
    handle->known = true;
}

static void describe_group(struct ftr_thread *thread, const struct ftr_mpi_handle *handle)
{
    ftr_mpi_put_members(thread, "size", "members",
                        &((const struct ftr_mpi_group *)handle)->members);
}

static void dispose_group(struct ftr_mpi_handle *handle)
{
    ftr_mpi_members_free(&((struct ftr_mpi_group *)handle)->members);
}

static void describe_op(struct ftr_thread *thread, const struct ftr_mpi_handle *handle)
{
    ftr_put_key_word(thread, "commute", FTR_TYPE(BOOL),
                     ((const struct ftr_mpi_op *)handle)->commute);
}

static void describe_info(struct ftr_thread *thread, const struct ftr_mpi_handle *handle)
{
    MPI_Info info = (MPI_Info)handle->base.key;
    int count = 0;
    PMPI(Info_get_nkeys)(info, &count);
    ftr_put_key_int(thread, "size", count);
    ftr_put_key(thread, "entries");
    ftr_put_map(thread);
    for (int i = 0; i < count; i++) {
        char key[INFO_TEXT_MAX + 1] = "", value[INFO_TEXT_MAX + 1] = "";
        int found = 0;
        if (PMPI(Info_get_nthkey)(info, i, key) == MPI_SUCCESS && *key &&
            PMPI(Info_get)(info, key, INFO_TEXT_MAX, value, &found) == MPI_SUCCESS && found) {
            ftr_put_key(thread, key);
            ftr_put_named_text(thread, key, value, strlen(value));
            /* No checkpoint says which communicators got this hint. */
            if (strcmp(key, "mpi_assert_allow_overtaking") == 0)
                ftr_checkpoints_keep_index();
        }
    }
    ftr_put_end(thread);
}

FTR_MPI_KIND(group, .learn = learn_group, .describe = describe_group, .dispose = dispose_group,
             .describes_predefined = true);
FTR_MPI_KIND(op, .describe = describe_op);
FTR_MPI_KIND(info, .describe = describe_info);
FTR_MPI_KIND(errhandler, .describe = NULL);
FTR_MPI_KIND(message, .silent = true);
