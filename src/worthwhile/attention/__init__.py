"""What to look at inside a turn: which source to read, and which line to raise."""
