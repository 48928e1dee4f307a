"""Compiles the tables when the package is built. It needs NumPy, but not numba."""
