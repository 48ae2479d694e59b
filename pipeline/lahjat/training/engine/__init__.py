"""Training the network behind an engine. Needs torch."""
