"""What a GM can do, a folder for each topic, with its actions, its events and its verbs."""
