lib_libfitrace_so_SOURCES += \
	src/record/background.c \
	src/record/background.h \
	src/record/clock.c \
	src/record/clock.h \
	src/record/live.c \
	src/record/live.h \
	src/record/lock.h \
	src/record/pages.c \
	src/record/pages.h \
	src/record/process.c \
	src/record/process.h \
	src/record/say.c \
	src/record/say.h \
	src/record/settings.c \
	src/record/settings.h \
	src/record/thread.c \
	src/record/thread.h

include src/record/calls/build.mk
include src/record/crash/build.mk
include src/record/handles/build.mk
include src/record/identity/build.mk
include src/record/journal/build.mk
include src/record/launcher/build.mk
include src/record/loader/build.mk
include src/record/placement/build.mk
include src/record/signals/build.mk
