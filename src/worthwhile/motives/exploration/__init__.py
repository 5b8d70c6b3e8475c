"""Brainstorms on stuck problems: which arm, what is asked, and what came of the ideas."""
