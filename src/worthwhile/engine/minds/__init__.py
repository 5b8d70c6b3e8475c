"""What lies behind `engine.mind`."""
