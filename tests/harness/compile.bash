# shellcheck shell=bash
# Compiles test programs with -g, once for each compiler, flags and content. Needs SOURCE, BUILD
# and, for MPI programs, a selected stack.

# A source is looked for in the current folder, then beside the bats file.
source_path() {
    if [[ -e $1 ]]; then
        realpath "$1"
    else
        echo "${BATS_TEST_DIRNAME:-.}/$1"
    fi
}

# compile SOURCE [FLAG...]: leaves ./NAME, or ./$OUTPUT, built for the selected stack.
compile() {
    local compiler flags=()
    compiler=$(compiler_for "$1" "$MPICC" "$MPICXX" "$MPIFC")
    [[ -n $compiler ]] || { echo "$STACK has no compiler for $1" >&2 && return 1; }
    [[ $MPI_PREFIX == /usr ]] || flags=("-Wl,-rpath,$MPI_PREFIX/lib")
    if [[ $MPI == impi ]]; then
        # The wrapper would link Debian's library, so only its headers are borrowed.
        compiler=$(compiler_for "$1" gcc g++ gfortran)
        read -ra flags <<<"$(pkg-config --cflags-only-I mpich)"
        flags+=("-L$MPI_PREFIX/lib" "-Wl,-rpath,$MPI_PREFIX/lib" "-Wl,--as-needed")
        [[ $compiler != gfortran ]] || flags+=(-l:libmpifort.so.12)
        flags+=(-l:libmpi.so.12)
    fi
    compile_with "$compiler" "$@" "${flags[@]}"
}

# compile_plain SOURCE [FLAG...]: the same with no MPI.
compile_plain() {
    compile_with "$(compiler_for "$1" gcc g++ gfortran)" "$@"
}

compiler_for() {
    case $1 in
    *.c) echo "$2" ;;
    *.cc | *.cpp) echo "$3" ;;
    *) echo "$4" ;;
    esac
}

compile_with() {
    local compiler=$1 source name key cached
    source=$(source_path "$2")
    shift 2
    name=${source##*/}
    name=${name%.*}
    key=$({
        echo "$compiler $source $*"
        find "${source%/*}" -maxdepth 1 \( -name '*.h' -o -name '*.inc' \) -exec cat {} +
        for file in "$source" "$@"; do
            [[ ! -f $file ]] || cat "$file"
        done
    } | md5sum)
    cached=$BUILD/test-programs/$name-${key%% *}
    if [[ ! -e $cached ]]; then
        mkdir -p "${cached%/*}"
        "$compiler" -g -pthread -o "$cached.$BASHPID" "$source" "$@" || return
        mv "$cached.$BASHPID" "$cached"
    fi
    cp --remove-destination "$cached" "${OUTPUT:-$name}"
}
