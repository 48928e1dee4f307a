"""Search engines on other machines, a module each. Each loads only when it is chosen."""
