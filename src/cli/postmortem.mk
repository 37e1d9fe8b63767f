bin_fitrace_SOURCES += \
	src/cli/postmortem.c \
	src/cli/postmortem.h \
	src/cli/postmortem_frames.c \
	src/cli/postmortem_words.c
