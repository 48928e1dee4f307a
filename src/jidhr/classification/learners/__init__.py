"""What turns rows of features into scores: a linear SVM, C4.5, or an estimator of the user."""
