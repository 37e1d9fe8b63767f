# shellcheck shell=bash
# What the tests of this folder share.

# behaves_as_untraced ARG...: runs a job both ways, and leaves the traced one's $output and $stderr.
# shellcheck disable=SC2154
behaves_as_untraced() {
    run -0 --separate-stderr untraced "$@"
    local expected=$output
    run -0 --separate-stderr traced "$@"
    assert_equal "$(sort <<<"$output")" "$(sort <<<"$expected")"
    refute_contains "$stderr" "[fitrace"
}

# traced_as_written SOURCE: on each rank, the calls are those of the source, in order, by line.
traced_as_written() {
    check "$(source_path "$1")" <<'END'
name = os.path.basename(sys.argv[1])
written = [(found, f"{name}:{number}") for number, line in enumerate(open(sys.argv[1]), 1)
           for found in re.findall(r"(?:call|=) (MPI_[A-Z][a-z]\w*)\(", line)]
assert len(written) > 10
for trace in processes():
    logged = [(call["call"], call["at"]) for call in trace.calls(like("MPI_.*"))]
    assert logged == written, ([each for each in logged if each not in written],
                               [each for each in written if each not in logged], logged)
END
}
