"""What the GM is told of secrets, and the page that lists them."""
