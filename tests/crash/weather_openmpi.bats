#!/usr/bin/env bats
# The bad weather that tests/record/weather.bats puts MPICH through. Untraced, each job ends with 0.

load ../helpers
load ../record/sends

setup() {
    enter_scratch
    use_stack openmpi
    compile "$SOURCE/tests/record/sends.c" -pthread
}

@test "Open MPI runs on past a full disk, and a read-only folder" {
    need_mounts
    FITRACE_YAML=off FITRACE_MAX_SIZE=1G \
        run -0 on_file_system tmpfs size=3m "$MPIRUN" -n 1 ./sends 1000000
    said 1 "the journal cannot grow (No space left on device)"
    rmdir mounted
    run -0 on_file_system tmpfs ro "$MPIRUN" -n 1 ./sends 1000
    said 1 "Read-only file system"
}

@test "Open MPI runs on past a file size limit, and a deleted folder" {
    run -0 traced -n 1 ./sends 20000 size-limit
    said 1 "the YAML file stops here (File too large)"
    run -0 traced -n 1 ./sends 200000 delete
    said 1 deleted
}

@test "Open MPI loses nothing to chdir, a local journal or a lack of descriptors" {
    for weather in chdir no-descriptors; do
        TMPDIR=$PWD FITRACE_JOURNAL=local run -0 traced -n 1 ./sends 30000 "$weather"
        said 0
        has_all_sends 30000 fitrace.data/latest/rank-0.yaml
    done
}
