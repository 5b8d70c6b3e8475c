"""Running granted work as local processes."""
