"""Pages for people: the audit's report."""
