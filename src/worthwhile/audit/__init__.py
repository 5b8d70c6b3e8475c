"""Whether priority drove spend, worked out from allocation records."""
