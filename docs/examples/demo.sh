#!/usr/bin/env bash
# demo.sh BUILD [FOLDER]: traces ring.c over libfabric, then diagnoses halo.c while it hangs.
set -euo pipefail

examples=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
folder=${2:-$build/demo}
library=$build/lib/libfitrace.so
PATH=$build/bin:$PATH
unset "${!FITRACE_@}"

# shellcheck source=tests/harness/stacks.bash
source "$examples/../../tests/harness/stacks.bash"
select_stack openmpi+ofi

step() {
    printf '\n# %s\n$ %s\n' "$1" "$2"
}

# A wait counts after a second, and the bystanders may get there later than the two at fault.
all_ranks_wait() {
    [[ $(fitrace diagnose 2>&1 || true) == *"ranks 2 and 3 only wait"* ]]
}

mkdir -p "$folder"
cd "$folder"
rm -rf fitrace.data
"$MPICC" -g -o ring "$examples/ring.c"
"$MPICC" -g -o halo "$examples/halo.c"

step "Trace an unmodified program, with Open MPI set to use libfabric's tcp provider." \
    "LD_PRELOAD=libfitrace.so mpirun -n 2 ./ring"
timeout -k 5 120 env LD_PRELOAD="$library" "$MPIRUN" -n 2 ./ring </dev/null

step "Each rank has a YAML file. A libfabric call names the MPI call that it is 'in'." \
    "grep -E 'call: (MPI_|fi_t)' fitrace.data/latest/rank-0.yaml"
grep -E 'call: (MPI_|fi_t)' fitrace.data/latest/rank-0.yaml

step "This program hangs." "LD_PRELOAD=libfitrace.so mpirun -n 4 ./halo &"
rm fitrace.data/latest
timeout -k 5 120 env LD_PRELOAD="$library" "$MPIRUN" -n 4 ./halo </dev/null >halo.log 2>&1 &
job=$!
trap 'kill "$job" 2>/dev/null; wait' EXIT
until all_ranks_wait; do
    kill -0 "$job" 2>/dev/null || { cat halo.log >&2 && exit 1; }
    sleep 0.2
done

step "Ask why, while it still hangs. The traces stay in $folder/fitrace.data." "fitrace diagnose"
fitrace diagnose || (($? == 1))
