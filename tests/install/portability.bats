#!/usr/bin/env bats
# Other compilers, the sanitizers and another processor.

load ../helpers
load trees

setup() {
    full_only "builds the whole tree"
    enter_scratch
}

@test "clang builds it with no warning, and the result traces" {
    build_tree clang -O0
    unit_tests_pass
    while each_stack openmpi+ofi mpich; do
        ring_is_traced
    done
}

@test "the unit tests are clean under AddressSanitizer and UndefinedBehaviorSanitizer" {
    TARGETS=Makefile build_tree gcc '-O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all' \
        --without-openmpi --without-mpich
    unit_tests_pass
}

@test "the unit tests are clean under ThreadSanitizer" {
    TARGETS=Makefile build_tree gcc '-O0 -g -fsanitize=thread' --without-openmpi --without-mpich
    # Its fixed memory layout does not survive the address randomization of newer kernels, and it
    # must not call the library's instrumented signal functions before it has started.
    export TSAN_OPTIONS=use_sigaltstack=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0
    unit_tests_pass LOG_COMPILER="setarch -R env LD_PRELOAD=$LIBFITRACE"
}
