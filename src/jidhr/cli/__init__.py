"""The `jidhr` command: one thin module a command."""
