"""The boxes of the main screen. Each draws whatever state it is given, the players' too."""
