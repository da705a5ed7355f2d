"""The logic of dialogs, as plain objects. `widgets` shows them."""
