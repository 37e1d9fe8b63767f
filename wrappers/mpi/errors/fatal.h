/* A fatal error ends the process inside MPI, so each family of libraries needs a way to see it
 * first. Each function does nothing on the other family. */
#pragma once

void ftr_mpi_redirect_fatal_handlers(void); /* openmpi.c */
void ftr_mpi_watch_mpich_errors(void);      /* mpich.c */
