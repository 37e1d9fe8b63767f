#!/usr/bin/env bats
# Sums of a run whose journals have dropped their oldest calls.

load ../helpers

# Prints the figures that do not depend on timing.
sums() {
    fitrace summary --format json "$@" | jq -S '{traffic, sizes,
        calls: (.calls | map_values([.count, .bytes]) | .MPI_Waitsome = 0),
        paths: ([.paths[] | select(.call != "MPI_Waitsome") | [.call, .count, .bytes]] | sort),
        ranks: (.ranks | map([.sent_bytes, .received_bytes]))}'
}

@test "counts and bytes cover the whole run after the journals wrap and the ranks are killed" {
    use_stack openmpi
    compile long_run.c
    export FITRACE_YAML=off
    FITRACE_MAX_SIZE=1M run traced -n 2 ./long_run 0 kill
    local steps=${lines[0]} wrapped
    wrapped=$(readlink -f fitrace.data/latest)
    run -0 fitrace summary
    assert_contains "$output" "Ranks 0-1: old calls were dropped, but still count"
    refute_contains "$output" "lack"
    run traced -n 2 ./long_run "$steps" kill
    assert_equal "$(sums "$wrapped")" "$(sums)"
    assert_equal "$(sums --quick "$wrapped")" "$(sums)"
    assert_equal "$(sums --quick)" "$(sums)"

    # A flame graph has the same time, but for rounding.
    fitrace export --to folded -o folded "$wrapped"
    local seconds
    seconds=$(fitrace summary --format json "$wrapped" | jq '[.calls[].seconds] | add')
    awk -v all="$seconds" '{sum += $NF} END {exit (sum / 1e6 - all) ^ 2 > 1e-6}' folded

    # Totals that are damaged, or another rank's, are not used, and the summary says what it lacks.
    local calls kept
    calls=$(fitrace summary --format json "$wrapped" | jq .run.calls)
    cp "$wrapped/rank-0.totals" "$wrapped/rank-1.totals"
    truncate -s -1 "$wrapped/rank-0.totals"
    kept=$(fitrace summary --format json "$wrapped" | jq .run.calls)
    run -0 fitrace summary "$wrapped"
    assert_contains "$output" "Ranks 0-1: calls were dropped, so sums are partial"
    assert_contains "$output" "The sums lack $((calls - kept)) or more calls."
}
