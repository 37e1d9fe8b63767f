#!/usr/bin/env bats
# fitrace stacks.

load ../helpers
load common

setup() {
    enter_scratch
    use_stack openmpi
    compile places.c -O2 -fopenmp
}

# The tree without its times and its last line.
tree() {
    fitrace stacks | sed -E '/^(read run|$)/d; s/ for [0-9.]+ m?s( to [0-9.]+ m?s)?/ for T/; s/ \(seen[^)]*\)//'
}

@test "stacks shows a hang as a tree, while it lasts and after SIGKILL" {
    background traced -n 4 ./places block read block poll >/dev/null 2>&1
    local wanted
    wanted="ranks 0-3
  rank 1
    main at $(line_of places.c 'to read')
    read_pipe at $(line_of places.c reads)
    => sleeping in read, with no call for T
  ranks 0,2-3
    main at $(line_of places.c 'to exchange')
    rank 3
      exchange at $(line_of places.c MPI_Test)
      => polling MPI_Test for T
    ranks 0,2
      exchange at $(line_of places.c blocks)
      => in MPI_Barrier for T"
    is_wanted() { [[ $(tree) == "$wanted" ]]; }
    eventually is_wanted || assert_equal "$(tree)" "$wanted"
    kill -STOP "$(<pid.0)" "$(<pid.2)"
    comes_to_show stacks "in MPI_Barrier for .*; then stopped"
    kill_ranks
    assert_equal "$(tree)" "${wanted//for T/for T; then killed}"

    rm fitrace.data/latest/rank-2.*
    check <<'END'
import yaml
groups = json.loads(fitrace("stacks", "--format", "json"))["groups"]
assert [group["ranks"] for group in groups] == [
    group["ranks"] for group in yaml.safe_load(fitrace("stacks", "--format", "yaml"))["groups"]]
assert [(group["ranks"], group["state"], group["call"]) for group in groups] == [
    ([1], "sleeping", None), ([3], "polling", "MPI_Test"), ([0], "calling", "MPI_Barrier"), ([2], "untraced", None)]
assert [frame["function"] for frame in groups[2]["backtrace"]] == ["exchange", "main"]
assert [frame["function"] for frame in groups[0]["backtrace"]][-2:] == ["read_pipe", "main"]
END
}

@test "stacks shows a crash and an early exit at their lines, ahead of the ranks that they ended" {
    for way in "crash:crashes:crashed: SIGSEGV" "exit:exits:exited: exit status 3"; do
        IFS=: read -r place mark words <<<"$way"
        rm -rf go fitrace.data
        background traced -n 2 ./places block "$place" >/dev/null 2>&1
        comes_to_show stacks "in MPI_Barrier"
        touch go
        wait "$JOB" || true
        assert_contains "$(tree)" "    fail at $(line_of places.c "$mark")
    => $words
  rank 0"
        # A rank that is killed before its next sign of life shows no duration.
        shows stacks "=> in MPI_Barrier( for .*)?; then (SIGTERM|killed)$" || fail "$(tree)"
    done
}

@test "stacks says that ranks have finished" {
    traced -n 2 ./places block block
    assert_equal "$(tree)" "ranks 0-1
  => finished"
}
