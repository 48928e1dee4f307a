"""Results as tokens with their traits, which is what every algorithm starts from."""
