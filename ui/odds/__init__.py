"""The odds under the exchange panel, and the forecast. None of it reaches the player screen."""
