"""dmgbuild's settings: the app on the left, to be dragged to Applications on the right."""

files = [defines["app"]]  # noqa: F821 (dmgbuild supplies it)
symlinks = {"Applications": "/Applications"}
icon_locations = {"Seedesk.app": (140, 120), "Applications": (500, 120)}
background = "builtin-arrow"
window_rect = ((200, 200), (640, 280))
icon_size = 128
format = "ULMO"  # LZMA
