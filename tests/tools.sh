# shellcheck shell=bash
# The Python tools of the tests, in a venv of their own. Sourced, not run.

# shellcheck source=app/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/../app/build.sh"

tools=$build_cache/tools-$(sha256sum <"$project_root/tests/requirements.txt" | cut -c1-12)
export PYTHONDONTWRITEBYTECODE=1

need_tools() {
    [ ! -e "$tools/done" ] || return 0
    need_packages python3-venv
    /usr/bin/python3 -m venv --clear "$tools"
    "$tools/bin/pip" install --quiet -r "$project_root/tests/requirements.txt"
    touch "$tools/done"
}
