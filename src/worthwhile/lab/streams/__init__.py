"""Simulated weeks of arrivals, played through the public engine."""
