"""Translating files: many at once, resumably, here or on a cluster."""
