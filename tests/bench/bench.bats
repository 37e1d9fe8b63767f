#!/usr/bin/env bats

load ../helpers

@test "every row of the benchmark measures something, at a tiny size" {
    full_only "needs the peers"
    need eztrace hpcc lmp otf2-print
    use_stack mpich5
    (($(nproc) > 1)) || skip "needs a core for each of two ranks"
    LIMIT=600 run -0 limited "$PYTHON" "$SOURCE/tests/bench/bench.py" table scale growth \
        --rounds 1 --size 0.004
    refute_contains "$output" "not measured"
    assert_contains "$output" "of 53 targets met"
}
