# The UCX module needs only headers: it finds the library in the traced process.
AC_ARG_WITH([ucx],
  [AS_HELP_STRING([--with-ucx@<:@=PREFIX@:>@],
    [trace UCX, with the headers under PREFIX @<:@default: if they are found@:>@])],
  [], [with_ucx=check])
AS_CASE([$with_ucx],
  [yes|check], [UCX_CFLAGS=`$PKG_CONFIG --cflags ucx 2>/dev/null`],
  [no], [],
  [UCX_CFLAGS="-I$with_ucx/include"])
AC_SUBST([UCX_CFLAGS])

have_ucx=no
AS_IF([test "$with_ucx" != no], [
  ftr_saved_CPPFLAGS=$CPPFLAGS
  CPPFLAGS="$CPPFLAGS $UCX_CFLAGS"
  AC_CHECK_DECL([UCP_OP_ATTR_FIELD_MEMH], [have_ucx=yes], [], [[#include <ucp/api/ucp.h>]])
  CPPFLAGS=$ftr_saved_CPPFLAGS
  AS_IF([test "$have_ucx" = no && test "$with_ucx" != check],
    [AC_MSG_ERROR([UCX's headers, 1.13 or later, are missing (Debian: libucx-dev)])])])
AM_CONDITIONAL([HAVE_UCX], [test "$have_ucx" = yes])
FTR_SUMMARY([UCX], [$have_ucx])
