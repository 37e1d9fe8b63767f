#!/usr/bin/env bash
# sysroot.sh FOLDER: unpacks the distribution's arm64 libraries there, leaving the system alone.
set -euo pipefail

sysroot=$1
packages=(libdw-dev libunwind-dev libarchive-dev libcmocka-dev uthash-dev libfabric-dev libmpich12)
! grep -qsxF "${packages[*]}" "$sysroot/complete" || exit 0
state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
mkdir -p "$state/lists/partial" "$state/archives/partial" "$sysroot"

apt_arm64() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64 -o Dir::State="$state" \
        -o Dir::State::status=/dev/null -o Dir::Cache="$state" -o Debug::NoLocking=1 \
        -o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none "$@"
}

apt_arm64 update || true
apt_arm64 install -y --download-only --no-install-recommends "${packages[@]}"
(cd "$state/archives" && apt_arm64 download libmpich-dev)
for package in "$state"/archives/*.deb; do
    dpkg-deb --extract "$package" "$sysroot"
done

# An absolute link would lead out of the sysroot.
find "$sysroot" -type l -lname '/*' ! -lname "$sysroot/*" | while read -r link; do
    ln -sfn "$sysroot$(readlink "$link")" "$link"
done
echo "${packages[*]}" >"$sysroot/complete"
