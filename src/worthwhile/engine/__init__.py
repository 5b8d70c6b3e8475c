"""The cycle, the governor and the state folded from the ledger: the only writer."""
