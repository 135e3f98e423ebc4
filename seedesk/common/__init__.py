"""Small pieces that every layer uses. Standard library only, so the first window shows at once."""
