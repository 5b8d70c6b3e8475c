"""Signals, concerns and Last Rites, as they are written to the ledger."""
