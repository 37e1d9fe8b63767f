lib_libfitrace_so_SOURCES += \
	src/record/handles/description.c \
	src/record/handles/description.h \
	src/record/handles/events.c \
	src/record/handles/factory.c \
	src/record/handles/handles.h \
	src/record/handles/table.c
