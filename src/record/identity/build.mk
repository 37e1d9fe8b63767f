record_sources += \
	src/record/identity/claim.h \
	src/record/identity/folder.c \
	src/record/identity/folder.h \
	src/record/identity/forward.c \
	src/record/identity/forward.h \
	src/record/identity/job.c \
	src/record/identity/job.h \
	src/record/identity/launcher.c \
	src/record/identity/occupant.c \
	src/record/identity/occupant.h \
	src/record/identity/place.c \
	src/record/identity/place.h \
	src/record/identity/proc.c \
	src/record/identity/proc.h \
	src/record/identity/rank.c \
	src/record/identity/rank.h \
	src/record/identity/seat.c \
	src/record/identity/seat.h \
	src/record/identity/start.c \
	src/record/identity/start.h \
	src/record/identity/turn.c \
	src/record/identity/turn.h \
	src/record/say.c \
	src/record/say.h \
	src/record/settings.c \
	src/record/settings.h
