#!/usr/bin/env bats
# Deadlocks and stragglers, diagnosed while the job hangs and again once it has been ended.

load cases

@test "each hang gets its kind, ranks and lines, and its correct twin gets none" {
    run_cases hangs
}

# CROWD=10000 tries the largest size.
@test "two ranks of 512 are singled out (on a stand-in MPI, one process for each rank)" {
    full_only
    use_stack mpich
    local size=${CROWD:-512} flags
    read -ra flags <<<"$(pkg-config --cflags-only-I mpich)"
    OUTPUT=libstandin.so compile_plain ../bench/standin_mpi.c -shared -fPIC "${flags[@]}"
    OUTPUT=libstuck.so compile_plain crowd.c -DSTUCK -shared -fPIC "${flags[@]}"
    compile_plain crowd.c "${flags[@]}" -L. -Wl,--no-as-needed -lstuck -lstandin
    seq 0 $((size - 1)) | xargs -P 256 -I RANK_NUMBER timeout 120 \
        env LD_LIBRARY_PATH=. LD_PRELOAD="$LIBFITRACE" FITRACE_YAML=off FITRACE_RUN=crowd \
        PMIX_NAMESPACE=crowd PMI_SIZE="$size" PMI_RANK=RANK_NUMBER ./crowd
    run -1 fitrace diagnose
    assert_equal "${lines[0]}" "error: deadlock between ranks 0 and 1"
    assert_contains "${lines[3]}" "likely cause: rank 1 sent tag 8 to rank 0"
    assert_contains "${lines[4]}" "ranks 2-$((size / 2 - 1)) only wait for these two, in MPI_Waitall"
    assert_contains "${lines[5]}" "ranks $((size / 2))-$((size - 1)) only wait for these two, in MPI_Allreduce"
}
