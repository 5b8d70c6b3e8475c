"""The dashboard, the HTTP API and the audit's report."""
