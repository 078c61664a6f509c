# shellcheck shell=bash
# What every build script needs from the Debian or Ubuntu host. Sourced, not run.

project_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Outside the checkout, so that clean clones reuse what is slow to make.
build_cache=${TORCH_SETUP_BUILD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/torch-setup-build}
export project_root build_cache

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

need_packages() {
    local missing=() package
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing ${missing[*]}" >&2
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

project_version() {
    sed -n 's/^project(TorchSetup VERSION \([0-9.]*\).*/\1/p' "$project_root/CMakeLists.txt"
}

# For the cross builds, whose toolchain has no pip of its own to ask.
default_index() {
    /usr/bin/python3 -c 'from pip._internal.models.index import PyPI; print(PyPI.simple_url)'
}

use_compiler_cache() {
    export CCACHE_DIR=$build_cache/ccache CCACHE_BASEDIR=$project_root CCACHE_NOHASHDIR=1 CCACHE_MAXSIZE=2G
    export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
}

micromamba_version=2.9.0
micromamba_linux_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3
export micromamba_windows_sha256=a6d804394b2418991c4e29562853eaace2f2ce9d9da661a98e74e02e8dbb44b0

# Leaves micromamba on PATH: the one that is there, or else its makers' release, by pinned hash.
find_micromamba() {
    command -v micromamba >/dev/null && return
    local folder=$build_cache/micromamba-$micromamba_version-linux-64
    local release=https://github.com/mamba-org/micromamba-releases/releases/download/$micromamba_version-0
    if [ ! -x "$folder/micromamba" ]; then
        need_packages curl ca-certificates
        if ! curl --fail --silent --show-error --location --connect-timeout 10 --create-dirs \
            --output "$folder/unchecked" "$release/micromamba-linux-64" ||
            ! echo "$micromamba_linux_sha256  $folder/unchecked" | sha256sum --check --quiet >&2; then
            echo "micromamba is not on PATH, and could not be fetched from $release." >&2
            return 1
        fi
        chmod +x "$folder/unchecked"
        mv "$folder/unchecked" "$folder/micromamba"
    fi
    export PATH=$folder:$PATH
}
