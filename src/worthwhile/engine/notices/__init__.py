"""Telling the operator what only they can put right, within the `interruptions` budget."""
