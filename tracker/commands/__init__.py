"""What a GM can ask: words in, events out. One module for each topic."""
