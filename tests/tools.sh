# shellcheck shell=bash
# The tools of the tests: Python's in a venv of their own, and the sanitizers. Sourced, not run.

# shellcheck source=app/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/../app/build.sh"
# shellcheck source=installer/toolchain/paths.sh
source "$project_root/installer/toolchain/paths.sh" # once, instead of at each start of Wine

tools=$build_cache/tools-$(sha256sum <"$project_root/tests/requirements.txt" | cut -c1-12)
export PYTHONDONTWRITEBYTECODE=1

need_tools() {
    [ ! -e "$tools/done" ] || return 0
    need_packages python3-venv
    /usr/bin/python3 -m venv --clear "$tools"
    "$tools/bin/pip" install --quiet -r "$project_root/tests/requirements.txt"
    touch "$tools/done"
}

# The tests make and delete very many files, which is quicker in memory where there is room for them.
keep_temporary_files_in_memory() {
    local free_gib
    free_gib=$(df --output=avail --block-size=1G /dev/shm | tail -n 1)
    if [ "$free_gib" -ge 16 ] && [[ $(findmnt --output OPTIONS /dev/shm) != *noexec* ]]; then
        export TMPDIR=/dev/shm
    fi
}

# Most of these tests wait on a throttled link or a child, so more run at once than there are cores.
end_to_end() {
    "$tools/bin/pytest" -q --numprocesses 4 --dist loadgroup --no-loadscope-reorder "$@"
}

quick_end_to_end() {
    end_to_end tests -m "not (slow or portable or wine or deep)"
}

# build_sanitized PRESET TARGET...
build_sanitized() {
    need_native_packages
    need_packages clang-19 libclang-rt-19-dev llvm-19
    use_compiler_cache
    [ -e "$project_root/build/$1/build.ninja" ] || cmake -S "$project_root" --preset "$1" --log-level=WARNING
    cmake --build "$project_root/build/$1" --parallel "$(nproc)" --target "${@:2}"
}
