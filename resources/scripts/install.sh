#!/usr/bin/env bash
# Installs PyTorch from this bundle, with no network: bash install.sh [FOLDER] [--cpu]
# Exit status: 0 done, 1 failed, 2 wrong usage, 3 no build suits this computer. Running it again checks, and repairs.
set -euo pipefail
bundle=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
options=(--prefix="$HOME/torch-setup/pytorch")
for argument in "$@"; do
    case $argument in
    --cpu) options+=(--variant cpu) ;;
    -h | --help) sed -n '2,3s/^# //p' "${BASH_SOURCE[0]}" && exit ;;
    -*) echo "$argument is not an option. Give a folder, --cpu or --help." >&2 && exit 2 ;;
    *) options[0]=--prefix=$argument ;;
    esac
done
[ "$(uname -m)" = x86_64 ] || { echo "This computer's processor is $(uname -m). The bundle is for x86-64." >&2 && exit 3; }
# A stick may not allow programs. The copy stays, for checking and repairing later.
program=${XDG_DATA_HOME:-$HOME/.local/share}/TorchSetup/torch-setup
install -D "$bundle/linux/torch-setup" "$program"
exec "$program" install --bundle "$bundle" --yes "${options[@]}"
