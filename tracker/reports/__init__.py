"""Reports of a fight, for the GM or for the players, and the data of their charts."""
