"""Controls made from a field's or a command's annotations."""
