"""Scoring and comparing translations."""
