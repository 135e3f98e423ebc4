"""The open project, its edits and its file."""
