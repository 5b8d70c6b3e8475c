"""Reading the webhooks of monitoring systems as alerts."""
