"""What raises work unasked: concerns, knowledge gaps, stuckness and drives."""
