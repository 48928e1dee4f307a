"""Self-contained HTML reports and their plots, one module a report."""
