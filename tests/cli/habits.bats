#!/usr/bin/env bats
# What every command has in common.

load ../helpers
load runs

on_a_terminal() {
    "$PYTHON" -c 'import pty, sys; pty.spawn(sys.argv[1:])' env TERM=xterm "$@" </dev/null
}

@test "the help lists the commands, and each has examples" {
    run -0 fitrace --help
    local overview=$output command
    for command in run diagnose summary yaml diff report export; do
        assert_contains "$overview" "  $command "
        run -0 fitrace "$command" --help
        assert_contains "$output" "Usage: fitrace $command"
        assert_contains "${output#*Examples}" "fitrace $command"
        assert_equal "$(fitrace help "$command")" "$output"
    done
    run -0 fitrace --version
    [[ $output =~ ^fitrace\ [0-9]+\.[0-9]+ ]]
}

refused() {
    local advice=$1
    shift
    run -2 --separate-stderr fitrace "$@"
    assert_equal "$output" ""
    # shellcheck disable=SC2154
    assert_contains "$stderr" "$advice"
}

@test "bad usage is refused with what to do" {
    refused "did you mean 'summary'" sumary
    refused "fitrace run mpirun" mpirun -n 2
    refused "did you mean --rank" yaml --ranks 1
    refused "--last needs a value" yaml --last
    refused "--last needs a whole number" yaml --last -3
    refused "--follow takes no value" yaml --follow=1
    refused "such as 3 or 0,4-7" yaml --rank one
    refused "text, yaml or json" summary --format xml
    refused "RUN_A RUN_B" diff one
    refused "'two' is one too many" summary one two
    refused "--to chrome, --to otf2 or --to folded" export
    refused "nowhere" summary nowhere
    refused "fitrace run" summary
}

@test "values are taken as people type them" {
    shared_run plain openmpi exchange.c 2
    assert_same_output "$(fitrace yaml plain --rank ' 1 , 0' --format=JSON --last 1K --calls mpi_isend)" \
        "$(fitrace yaml -r 0 -r 1 --form json -n 1000 -c MPI_Isend plain/)"
    refused "it has 0-1" yaml plain --rank 5
}

@test "colour is for terminals, and never with NO_COLOR" {
    shared_run plain openmpi exchange.c 2
    assert_contains "$(on_a_terminal env -u NO_COLOR fitrace summary plain)" $'\e[1m'
    run -0 on_a_terminal NO_COLOR=1 fitrace summary plain
    assert_contains "$output" MPI_
    refute_contains "$output" $'\e'
    run -0 fitrace summary plain
    refute_contains "$output" $'\e'
}

@test "a closed pipe is quiet, and a failed write is not" {
    ROUNDS=2000 shared_run long openmpi exchange.c 2
    { fitrace yaml long | head -n 1; } 2>errors
    { trap '' PIPE && fitrace yaml long | head -n 1; } 2>>errors
    { fitrace export --to chrome -o - long | head -n 1; } 2>>errors
    trap - PIPE
    assert_equal "$(<errors)" ""
    local command
    for command in "yaml long" "summary long" "report long -o /dev/full" --help \
        "export long --to chrome -o -"; do
        run -2 bash -c "fitrace $command >/dev/full"
        assert_contains "$output" "No space left"
    done
    refused "cannot write missing/page.html" report long -o missing/page.html
}

@test "reports and exports are as private as the trace, whatever the umask" {
    shared_run plain openmpi exchange.c 2
    umask 0
    mkdir out
    echo old >out/replaced.html
    fitrace report plain -o out/new.html
    fitrace report plain -o out/replaced.html
    fitrace export plain -o out/trace.json
    run fitrace export plain --to otf2 -o out/archive
    [[ -s out/archive/traces.otf2 || $output == *"without libotf2"* ]]
    assert_equal "$(find out -mindepth 1 -perm /077)" ""
}
