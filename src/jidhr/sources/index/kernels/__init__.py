"""The index's loops. Those that read a stored file check their bounds, in case it is damaged."""
