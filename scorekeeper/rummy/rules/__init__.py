"""Read, check and compare a game's settings, and work out what follows from the settings alone."""
