# shellcheck shell=bash
# Where the toolchains live. Each part is keyed by its recipe, so an edit rebuilds that part alone.

toolchain_recipes=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=installer/host.sh
source "$toolchain_recipes/../host.sh"

recipe_key() {
    (cd "$toolchain_recipes" && cat "$@") | sha256sum | cut -c1-12
}

# A script that another has started inherits these, since the tests enter the toolchain hundreds of times.
: "${toolchain_root:=$build_cache/debian-$(recipe_key packages.txt)}"
: "${toolchain_qt:=$build_cache/qt-$(recipe_key mingw.cmake debian-source.sh build-qt)}"
: "${toolchain_libraries:=$build_cache/libraries-$(recipe_key mingw.cmake debian-source.sh build-libraries)}"
: "${linux_compiler:=$build_cache/linux-compiler-$(recipe_key linux/packages.txt)}"
: "${linux_qt:=$build_cache/linux-qt-$(recipe_key debian-source.sh linux/{packages.txt,glibc.cmake,build-qt})}"
: "${linux_libraries:=$build_cache/linux-libraries-$(recipe_key debian-source.sh linux/{packages.txt,glibc.cmake,build-libraries})}"
export toolchain_root toolchain_qt toolchain_libraries linux_compiler linux_qt linux_libraries
