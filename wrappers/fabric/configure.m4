# The libfabric module needs only headers: it finds the library in the traced process.
AC_ARG_WITH([libfabric],
  [AS_HELP_STRING([--with-libfabric@<:@=PREFIX@:>@],
    [trace libfabric, with the headers under PREFIX @<:@default: if they are found@:>@])],
  [], [with_libfabric=check])
AS_CASE([$with_libfabric],
  [yes|check], [LIBFABRIC_CFLAGS=`$PKG_CONFIG --cflags libfabric 2>/dev/null`],
  [no], [],
  [LIBFABRIC_CFLAGS="-I$with_libfabric/include"])
AC_SUBST([LIBFABRIC_CFLAGS])

have_libfabric=no
AS_IF([test "$with_libfabric" != no], [
  ftr_saved_CPPFLAGS=$CPPFLAGS
  CPPFLAGS="$CPPFLAGS $LIBFABRIC_CFLAGS"
  AC_CHECK_HEADER([rdma/fi_collective.h], [have_libfabric=yes])
  CPPFLAGS=$ftr_saved_CPPFLAGS
  AS_IF([test "$have_libfabric" = no && test "$with_libfabric" != check],
    [AC_MSG_ERROR([libfabric's headers, 1.9 or later, are missing (Debian: libfabric-dev)])])])
AM_CONDITIONAL([HAVE_LIBFABRIC], [test "$have_libfabric" = yes])
FTR_SUMMARY([libfabric], [$have_libfabric])
