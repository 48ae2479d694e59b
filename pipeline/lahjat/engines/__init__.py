"""Neural translation engines."""
