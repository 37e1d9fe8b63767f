AC_ARG_WITH([otf2],
  [AS_HELP_STRING([--without-otf2], [leave out the OTF2 export, which needs libotf2 3])],
  [], [with_otf2=check])
have_otf2=no
AS_IF([test "$with_otf2" != no],
  [PKG_CHECK_MODULES([OTF2], [otf2 >= 3.0], [have_otf2=yes],
    [AS_IF([test "$with_otf2" != check],
      [AC_MSG_ERROR([libotf2 3 is missing (Debian: libotf2-trace-dev); try PKG_CONFIG_PATH])])])])
AM_CONDITIONAL([HAVE_OTF2], [test "$have_otf2" = yes])
FTR_SUMMARY([OTF2 export], [$have_otf2])
