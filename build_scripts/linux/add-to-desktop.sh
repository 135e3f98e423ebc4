#!/bin/sh
# Puts the Seedesk in this folder into your menu and ~/.local/bin, and has it open .seedesk files.
# With --remove, takes it out again. The folder itself stays where it is.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/seedesk.desktop
icon=$data/icons/hicolor/scalable/apps/seedesk.svg
kind=$data/mime/packages/seedesk.xml
link=$HOME/.local/bin/seedesk

case ${1:-} in
"")
    install -D -m 644 "$here/seedesk.svg" "$icon"
    install -D -m 644 "$here/seedesk-mime.xml" "$kind"
    mkdir -p "$data/applications" "$HOME/.local/bin"
    # A desktop entry is unescaped twice, and gives % a meaning of its own.
    quoted=$(printf %s "$here/seedesk" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    { grep -v '^Exec=' "$here/seedesk.desktop" && printf 'Exec="%s" %%f\n' "$quoted"; } >"$entry"
    # A seedesk that pip or pipx put there is not ours to replace.
    if [ ! -e "$link" ] || [ -e "$(readlink -f "$link").desktop" ]; then
        ln -sf "$here/seedesk" "$link"
    fi
    echo "Seedesk is in your menu."
    ;;
--remove)
    rm -f "$entry" "$icon" "$kind"
    if [ "$(readlink "$link")" = "$here/seedesk" ]; then
        rm "$link"
    fi
    echo "Seedesk is out of your menu. You can now delete $here."
    ;;
*)
    echo "Usage: $0 [--remove]" >&2
    exit 2
    ;;
esac

# A desktop that lacks these tools keeps no such caches.
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
