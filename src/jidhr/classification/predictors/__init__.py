"""From texts to probabilities, for each kind of model. None of it calls the analyser."""
