# shellcheck shell=bash

# Unpacks a Debian source package into ./NAME. A mirror can list a revision that it no longer holds,
# so each listed one is tried, newest first.
unpack_debian_source() {
    local name=$1 version
    for version in $(apt-cache showsrc --only-source "$name" | sed -n 's/^Version: //p' | sort -rV); do
        if apt-get source -qq --download-only -o APT::Sandbox::User=root "$name=$version"; then
            TAR_OPTIONS=--no-same-owner dpkg-source -x "${name}_${version#*:}.dsc" "$name" >/dev/null
            return
        fi
    done
    echo "No source of $name could be fetched." >&2
    return 1
}
