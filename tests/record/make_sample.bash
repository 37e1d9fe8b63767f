#!/usr/bin/env bash
# make_sample.bash [BUILD]: writes the sample run of the current format, as tests/record/format-N.
# It needs root, since namespaces keep this machine's name and paths out of the run. Never write the
# sample of a released format again.
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
    exec unshare --mount --uts bash "$0" --inside "$@"
fi
here=$(dirname "$(realpath "$0")")
build=$(realpath "${2:-$here/../../build}")
sample=$here/format-$(sed -n 's/^#define FTR_FORMAT //p' "$here/../../src/format/layout.h")

hostname node07
mount -t tmpfs tmpfs /srv
mkdir /srv/job /srv/fitrace
cp -rL "$build/bin" "$build/lib" /srv/fitrace
cp "$here/sample.c" /srv/job
cd /srv/job

# shellcheck source=/dev/null
source "$here/../harness/stacks.bash"
select_stack openmpi
"$MPICC" -g -o sample sample.c
LD_PRELOAD=/srv/fitrace/lib/libfitrace.so FITRACE_MAX_SIZE=1M FITRACE_RUN=sample \
    timeout -k 10 120 "$MPIRUN" -n 2 ./sample &
until [[ $(/srv/fitrace/bin/fitrace diagnose 2>&1) == *deadlock* ]]; do
    kill -0 $!
    sleep 0.5
done
kill $!
wait $! || true

mkdir -p "$sample"
install -m 644 fitrace.data/sample/rank-{0.journal,0.yaml,1.journal} "$sample"
