"""Whatever can sit a suite: a built-in policy, a command, a Python callable or a model."""
