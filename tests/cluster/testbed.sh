#!/usr/bin/env bash
# A cluster on one machine: `login`, and node1 to node3 on its bridge. No route leads out.
#
#   testbed.sh up FOLDER [OFFSET...]   as the first process of new namespaces; offsets of the nodes'
#                                      wall clocks, such as +45. Everything ends with this process
#   FOLDER/remote-shell HOST WORD...   like ssh: runs a command line with a fresh environment
set -euo pipefail

remote_shell() {
    local state=${0%/*}
    while [[ $1 == -* ]]; do shift; done
    # shellcheck disable=SC2046
    exec nsenter --target "$(<"$state/$1.pid")" --net --uts --time --mount \
        env -i -C "$state" HOME="$state" $(<"$state/profile") sh -c "${*:2}"
}

# Changes to /etc are seen by this mount namespace alone.
cover_etc() {
    mkdir -p "/run/etc/$1"/{changes,work}
    mount -t overlay overlay -o "lowerdir=/etc,upperdir=/run/etc/$1/changes,workdir=/run/etc/$1/work" /etc
}

become_node() {
    local state=$1 number=$2 offset=$3
    hostname "node$number"
    mount -t tmpfs none /dev/shm
    ip link add eth0 type veth peer name "port$number" netns 1
    ip address add "10.99.0.$number/24" dev eth0
    ip link set lo up
    ip link set eth0 up
    mount -t sysfs none /sys
    # A time namespace shifts only the monotonic clock.
    if ((offset)); then
        cover_etc "node$number"
        echo "$offset" >/etc/faketimerc
        echo /usr/lib/*/faketime/libfaketimeMT.so.1 >/etc/ld.so.preload
    fi
    echo $$ >"$state/node$number.pid"
    exec sleep infinity
}

up() {
    local state=$1 offsets=("${@:2}") number
    hostname login
    mount -t tmpfs none /run
    mount -t tmpfs none /dev/shm
    mount -t sysfs none /sys
    cover_etc login
    rm -f /etc/hosts /etc/resolv.conf
    printf '%s\n' '127.0.0.1 localhost' '10.99.0.254 login' '10.99.0.'{1\ node1,2\ node2,3\ node3} >/etc/hosts
    printf '%s: files\n' hosts passwd group >/etc/nsswitch.conf
    ip link set lo up
    ip link add eth0 type bridge
    ip address add 10.99.0.254/24 dev eth0
    ip link set eth0 up
    ln -s "$0" "$state/remote-shell"
    for number in 1 2 3; do
        unshare --net --uts --mount --time --monotonic "${number}000" --boottime "${number}000" \
            --fork "$0" node "$state" "$number" "${offsets[number - 1]:-0}" &
        until [[ -s $state/node$number.pid ]]; do
            kill -0 $!
            sleep 0.02
        done
        ip link set "port$number" master eth0 up
    done
    touch "$state/ready"
    wait
}

case ${0##*/}:$1 in
remote-shell:*) remote_shell "$@" ;;
*:up) up "${@:2}" ;;
*:node) become_node "${@:2}" ;;
esac
