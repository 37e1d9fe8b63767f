lib_libfitrace_so_SOURCES += \
	src/record/crash/activity.c \
	src/record/crash/cxx_exception.c \
	src/record/crash/cxx_exception.h \
	src/record/crash/delivery.c \
	src/record/crash/delivery.h \
	src/record/crash/exception.c \
	src/record/crash/exception.h \
	src/record/crash/exit_site.c \
	src/record/crash/exit_site.h \
	src/record/crash/guard.c \
	src/record/crash/guard.h \
	src/record/crash/handler.c \
	src/record/crash/handler.h \
	src/record/crash/report.h \
	src/record/crash/reporter.c \
	src/record/crash/reporter.h \
	src/record/crash/shutdown.c \
	src/record/crash/shutdown.h \
	src/record/crash/unwind.c \
	src/record/crash/unwind.h

AM_CPPFLAGS += $(LIBUNWIND_CFLAGS)
