"""The choice among the systems' outputs."""
