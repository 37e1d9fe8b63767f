# Only the header is needed: the library is loaded when a trace starts, and never linked.
PKG_CHECK_MODULES([LIBUNWIND], [libunwind])
AC_SUBST([LIBUNWIND_CFLAGS])
