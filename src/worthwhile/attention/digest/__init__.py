"""What a line of a digest reports, and what follows from it."""
