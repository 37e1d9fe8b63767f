lib_fitrace_fabric_so_SOURCES += \
	wrappers/fabric/address/address.c \
	wrappers/fabric/address/address.h \
	wrappers/fabric/address/linked.c \
	wrappers/fabric/address/linked.h \
	wrappers/fabric/address/plain.c \
	wrappers/fabric/address/plain.h
