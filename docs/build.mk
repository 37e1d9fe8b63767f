dist_doc_DATA = LICENSE
exampledir = $(docdir)/examples
dist_example_DATA = docs/examples/halo.c docs/examples/ring.c

EXTRA_DIST += docs/examples/demo.sh
