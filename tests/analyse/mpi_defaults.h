/* Fills in what a script leaves out of MPI's calls and handles, as the wrappers would record it. */
#pragma once

#include "journal.h"

/* What is remembered of one rank's handles and requests. */
struct mpi_rank {
    int rank, world_size;
    struct ftr_intmap notes; /* of strings */
};

/* The events that describe MPI_COMM_WORLD and the common datatypes, as one script. */
const char *mpi_predefined_handles(void);

void mpi_complete_handle(struct mpi_rank *rank, struct words *event);
void mpi_complete_entry(struct mpi_rank *rank, struct call *call);
void mpi_complete_exit(struct mpi_rank *rank, struct call *call); /* unless it was fruitless */
