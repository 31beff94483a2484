"""Players > Phones: the server inside the window, and the GM's card for it."""
