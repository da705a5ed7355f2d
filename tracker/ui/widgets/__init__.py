"""Textual's widgets, fitted to show styled lines and the plain objects of `forms`."""
