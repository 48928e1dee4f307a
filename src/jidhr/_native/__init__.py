"""How a loop is compiled and cached, and what is loaded late. Nothing else touches numba."""
