"""Typed columns -> what each is for, and which are known only afterwards."""
