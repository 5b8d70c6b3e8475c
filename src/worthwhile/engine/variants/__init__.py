"""Engines that differ from the real one on purpose. Only a fork or a simulation has one."""
