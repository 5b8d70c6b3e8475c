"""Several machines: workers that share a PostgreSQL home."""
