"""The Python interface: a thin face on the rest. seedesk/__init__.py lists its names."""
