"""The estimation methods: one file each, behind one small protocol."""
