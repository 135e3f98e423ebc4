"""The History page: past work, to read and edit."""
