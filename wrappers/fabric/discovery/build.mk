lib_fitrace_fabric_so_SOURCES += \
	wrappers/fabric/discovery/info.c \
	wrappers/fabric/discovery/info.h \
	wrappers/fabric/discovery/probe.c \
	wrappers/fabric/discovery/probe.h \
	wrappers/fabric/discovery/relax.c \
	wrappers/fabric/discovery/relax.h
