"""Eight pressure tests, played through the real runner and judged from the ledger alone."""
