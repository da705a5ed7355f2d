"""The players' page, served to their phones. It knows only the players' projection."""
