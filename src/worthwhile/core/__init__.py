"""Tasks, amounts, times, budgets, the event envelope and errors."""
