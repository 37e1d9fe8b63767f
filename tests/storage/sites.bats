# What a rank spends on the lines of its call sites.
load ../helpers

setup() {
    enter_scratch
    use_stack mpich
}

# many_sites COUNT EACH SECONDS: processor time does not depend on the load, and each limit is
# over ten times what is needed. A search of the whole file for each site needs several times more.
many_sites() {
    "$PYTHON" "$BATS_TEST_DIRNAME/sites.py" "$1" "$2" >sites.c
    "$MPICC" -g -o sites sites.c
    (ulimit -t "$3" && traced -n 1 ./sites)
    cmp <(grep -o 'sites\.c:[0-9]*' fitrace.data/latest/rank-0.yaml | cut -d: -f2 | sort -nu) \
        <(grep -n 'MPI_.*(' sites.c | cut -d: -f1)
}

@test "10,000 functions in one file all get their lines, without holding up the exit" {
    many_sites 10000 1 5
}

@test "80,000 call sites in one file all get their lines, without holding up the exit" {
    full_only
    many_sites 80000 20 15
}
