lib_libfitrace_so_SOURCES += \
	src/record/launcher/command_line.c \
	src/record/launcher/command_line.h \
	src/record/launcher/forward.c \
	src/record/launcher/forward.h \
	src/record/launcher/launcher.c \
	src/record/launcher/mca.c \
	src/record/launcher/mca.h
