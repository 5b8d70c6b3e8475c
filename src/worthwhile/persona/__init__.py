"""Who a mind is: its personality, standing goals and fears, mood, self-model and prompt."""
