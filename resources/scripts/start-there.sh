# shellcheck shell=sh
# Sent to sh on another computer. It checks our program there, takes a copy from its input if need be, and starts it.
# The braces make sh read all of it first, so that what follows is left for the program.
{
    cd || exit
    folder=@FOLDER@
    program=$folder/torch-setup
    printf '\n{"type": "system", "name": "%s", "processor": "%s"}\n' "$(uname -s)" "$(uname -m)"
    [ "$(uname -sm)" = "Linux x86_64" ] || exit
    is_ours() { [ "$(sha256sum 2>/dev/null <"$1")" = "@SHA256@  -" ]; }
    if ! { [ -x "$program" ] && is_ours "$program"; }; then
        LC_ALL=C mkdir -p "$folder" || exit
        echo '{"type": "send"}'
        if ! { LC_ALL=C head -c @SIZE@ >"$program.$$" && is_ours "$program.$$"; }; then
            rm -f "$program.$$"
            exit 1
        fi
        chmod +x "$program.$$" && mv -f "$program.$$" "$program"
    fi
    exec "./$program" serve --language @LANGUAGE@
}
