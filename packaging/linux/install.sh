#!/bin/sh
# Puts Fracas in this user's menu and opens .fracas files with it. The program stays in this folder.
# `install.sh --remove` takes that back, and leaves your encounters alone.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/fracas.desktop
icon=$share/icons/hicolor/scalable/apps/fracas.svg
kind=$share/mime/packages/fracas.xml

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$icon" "$kind"
    echo "Fracas is no longer in the menu."
else
    mkdir -p "$(dirname "$entry")" "$(dirname "$icon")" "$(dirname "$kind")"
    cp "$here/desktop/fracas.svg" "$icon"
    cp "$here/desktop/fracas.xml" "$kind"
    # A desktop entry escapes a quoted path twice over, and doubles percent signs.
    program=$(printf '%s' "$here/fracas" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    {
        grep -v '^Exec=' "$here/desktop/fracas.desktop"
        printf 'Exec="%s" %%f --same-window\n' "$program"
    } >"$entry"
    echo "Fracas is in the menu."
fi
if command -v update-mime-database >/dev/null && [ -d "$share/mime" ]; then update-mime-database "$share/mime"; fi
if command -v update-desktop-database >/dev/null && [ -d "$share/applications" ]; then update-desktop-database "$share/applications"; fi
