#!/usr/bin/env bats
# A program built with AddressSanitizer starts, and is blamed for no memory of fitrace's.

load ../helpers

@test "a sanitized libfabric program ends as it does untraced" {
    compile_plain ../bench/transfers.c -fsanitize=address -lfabric
    run limited setarch -R ./transfers send 3
    local wanted=$status
    run "-$wanted" preloaded setarch -R ./transfers send 3
    refute_contains "$output" /lib/fitrace/
    refute_contains "$output" ftr_
    check <<<'assert len(processes()[0].calls("fi_tsend", ret=0)) == 4'
}

@test "a sanitized MPI program has no leak of fitrace's" {
    use_stack mpich
    compile ../../docs/examples/ring.c -fsanitize=address
    run untraced -n 2 setarch -R ./ring
    local wanted=$status
    run "-$wanted" traced -n 2 setarch -R ./ring
    assert_contains "$output" "the token passed 2 ranks"
    run ! grep -E '#1 .* (ftr_|.*/lib/fitrace/)' <<<"$output"
    check <<<'rank(0).call("MPI_Send")'
}
