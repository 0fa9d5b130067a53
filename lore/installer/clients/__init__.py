"""One module per agent client, saying what its config files must hold."""
