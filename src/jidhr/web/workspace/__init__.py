"""A user's own collections and models: where they are kept, and the work that makes them."""
