"""An estimate of how the fight ends, from playing the rest of it many times through the real commands."""
