/* Compares what a datatype says that memory holds with what a variable's type says. */
#pragma once

#include "analyse/types/layout.h"
#include "read/variables/type.h"

struct ftr_misfit {
    uint64_t offset;                       /* in the variable */
    const struct ftr_variable_type *found; /* the number that lies there */
    bool is_split;                         /* the datatype covers only a part of that number */

    /* A predefined type of the datatype that has nothing to fit. */
    const char *basic;
    enum ftr_holds holds;
    uint64_t unit;
};

/* True if the part of the region that lies in the variable at `start` is sure not to fit it.
 * Characters, MPI_BYTE and MPI_PACKED fit anything, numbers of one kind and size fit each other,
 * and a complex number is two reals. Of a large region only the beginning counts. */
bool ftr_misfits(const struct ftr_variable_type *type, uint64_t start,
                 const struct ftr_region *region, struct ftr_misfit *misfit);

/* The member that holds the offset, or NULL. */
const struct ftr_member *ftr_member_at(const struct ftr_variable_type *type, uint64_t offset);

/* What is left of a type without its dimensions. */
const struct ftr_variable_type *ftr_innermost_element(const struct ftr_variable_type *type);
