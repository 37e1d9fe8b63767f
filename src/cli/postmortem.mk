bin_fitrace_SOURCES += \
	src/cli/postmortem.c \
	src/cli/postmortem.h \
	src/cli/postmortem_frames.c \
	src/cli/postmortem_words.c

libread_a_SOURCES += \
	src/read/users_frame.c \
	src/read/users_frame.h
