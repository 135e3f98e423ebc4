"""What the build commands and the PyInstaller spec share."""
