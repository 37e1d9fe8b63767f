AC_PREREQ([2.69])
AC_INIT([fitrace], [0.2.0])
AC_CONFIG_SRCDIR([src/format/layout.h])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])
AC_REQUIRE_AUX_FILE([tap-driver.sh])

# FTR_SUMMARY(LABEL, TEXT) adds a line to what configure prints at its end.
ftr_summary=
m4_define([FTR_SUMMARY], [ftr_summary="$ftr_summary
$(printf '  %-22s %s' "$1" "$2")"])
FTR_SUMMARY([Prefix], [$(test "$prefix" = NONE && echo "$ac_default_prefix" || echo "$prefix")])

AC_PROG_CC
AM_PROG_AS
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
AM_PATH_PYTHON([3.9], [], [:])
PKG_PROG_PKG_CONFIG

PKG_CHECK_MODULES([LIBDW], [libdw libelf])
PKG_CHECK_MODULES([LIBARCHIVE], [libarchive >= 3.3.3])
AC_CHECK_HEADER([uthash.h], [], [AC_MSG_ERROR([uthash.h is missing (Debian: uthash-dev)])])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

m4_include([wrappers/mpi/configure.m4])
m4_include([wrappers/fabric/configure.m4])
m4_include([wrappers/ucx/configure.m4])
m4_include([src/record/crash/configure.m4])
m4_include([src/export/configure.m4])

FTR_SUMMARY([Unit tests (cmocka)], [$have_cmocka])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AS_ECHO(["
$PACKAGE_STRING is configured:$ftr_summary
"])
