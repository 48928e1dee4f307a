"""STC and AWSRC, as Sahmoudi and Lachkar describe them."""
