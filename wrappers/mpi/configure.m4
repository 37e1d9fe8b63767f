# Finds the headers of each MPI. A backend links to none of them.

AC_PROG_CPP

# ftr_mpi_header_is CPPFLAGS CONDITION
ftr_mpi_header_is() {
  ftr_saved_cppflags=$CPPFLAGS
  CPPFLAGS="$CPPFLAGS $[]1"
  AC_PREPROC_IFELSE([AC_LANG_SOURCE([[
#include <mpi.h>
#if MPI_VERSION < 3 || !($][2)
#error another MPI
#endif]])], [ftr_status=0], [ftr_status=1])
  CPPFLAGS=$ftr_saved_cppflags
  return $ftr_status
}

# Prints the include flags of a compiler wrapper, or of an installation's folder.
ftr_mpi_includes() {
  if test -x "$[]1/bin/mpicc"; then
    set -- "$[]1/bin/mpicc"
  fi
  if test -d "$[]1"; then
    AS_ECHO(["-isystem $[]1/include"])
  elif ftr_shown=$("$[]1" -show 2>/dev/null); then
    AS_ECHO(["$ftr_shown"]) | tr -d "\"'" | tr ' ' '\n' | sed -n 's/^-I/-isystem /p' | paste -sd' ' -
  else
    return 1
  fi
}

# FTR_FIND_MPI(OPTION, VARIABLE, LABEL, CONDITION, CANDIDATES, CPPFLAGS)
AC_DEFUN([FTR_FIND_MPI], [
AC_ARG_WITH([$1],
  [AS_HELP_STRING([--with-$1@<:@=WHERE@:>@],
    [trace $3, given by its mpicc or its prefix (default: if found)])],
  [ftr_wanted=$withval], [ftr_wanted=check])
AC_MSG_CHECKING([for $3])
ftr_found=no
AS_CASE([$ftr_wanted], [no], [set --], [yes|check], [set -- $5], [set -- "$ftr_wanted"])
for ftr_candidate; do
  if ftr_flags=$(ftr_mpi_includes "$ftr_candidate") && ftr_mpi_header_is "$ftr_flags $6" '$4'; then
    $2_CPPFLAGS="$ftr_flags $6"
    ftr_found=$ftr_candidate
    break
  fi
done
AC_MSG_RESULT([$ftr_found])
AS_CASE([$ftr_found:$ftr_wanted], [no:no|no:check], [],
  [no:*], [AC_MSG_ERROR([--with-$1: found no mpi.h of $3 through $[]*])])
AC_SUBST([$2_CPPFLAGS])
AM_CONDITIONAL([HAVE_$2], [test "$ftr_found" != no])
FTR_SUMMARY([$3], [$ftr_found])
])

AC_ARG_VAR([MPICC], [an MPI compiler wrapper to try before the usual ones])
FTR_FIND_MPI([openmpi], [OPENMPI], [Open MPI], [defined OPEN_MPI && !defined MPI_ABI_VERSION],
  [$MPICC mpicc.openmpi mpicc /usr/lib64/openmpi])
FTR_FIND_MPI([mpich], [MPICH], [MPICH], [defined MPICH_VERSION && !defined MPI_ABI],
  [$MPICC mpicc.mpich mpicc /usr/lib64/mpich $MPICH_DIR])
FTR_FIND_MPI([mpi-abi], [MPI_ABI], [the standard MPI ABI], [MPI_ABI_VERSION == 1 && MPI_VERSION >= 5 && !defined MPICH_VERSION],
  [$MPICC mpicc_abi mpicc.mpich mpicc], [-DMPI_ABI])
