include src/read/file/build.mk
include src/read/journal/build.mk
include src/read/render/build.mk
include src/read/run/build.mk
include src/read/symbols/build.mk
include src/read/totals/build.mk
include src/read/variables/build.mk
