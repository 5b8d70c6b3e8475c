"""What a task is expected to cost and return."""
