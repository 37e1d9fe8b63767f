libanalyse_a_SOURCES += \
	src/analyse/checks/memory/buffer_race.c \
	src/analyse/checks/memory/heap_bounds.c \
	src/analyse/checks/memory/unchecked.c
