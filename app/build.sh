# shellcheck shell=bash
# The native build, for app/run and tests/run. Sourced, not run.

# shellcheck source=installer/host.sh
source "$(dirname "${BASH_SOURCE[0]}")/../installer/host.sh"

native_build=$project_root/build/native

need_native_packages() {
    need_packages g++ cmake ninja-build ccache qt6-base-dev qt6-qpa-plugins qt6-l10n-tools qt6-translations-l10n \
        libcurl4-openssl-dev libssl-dev libarchive-dev libyaml-cpp-dev libtomlplusplus-dev nlohmann-json3-dev \
        libexpected-dev zlib1g-dev libgtest-dev libgmock-dev ca-certificates python3-pip python3-venv
}

# build_native TARGET... ; everything goes to stderr.
build_native() {
    need_native_packages
    use_compiler_cache
    if [ ! -e "$native_build/build.ninja" ]; then
        cmake -S "$project_root" --preset native --log-level=WARNING >&2
    fi
    cmake --build "$native_build" --parallel "$(nproc)" --target "$@" >&2
}
