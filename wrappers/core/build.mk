libcore_a_SOURCES += \
	wrappers/core/call.c \
	wrappers/core/call.h \
	wrappers/core/caller.c \
	wrappers/core/caller.h \
	wrappers/core/export.h \
	wrappers/core/objects.c \
	wrappers/core/objects.h \
	wrappers/core/facts.c \
	wrappers/core/facts.h

# A program's callback may throw through a wrapper.
libcore_a_CPPFLAGS = $(AM_CPPFLAGS) -fexceptions

role_table = wrappers/core/roles.spec

include wrappers/core/front/build.mk
