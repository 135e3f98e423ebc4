"""The History page: the finished projects, to read and edit."""
