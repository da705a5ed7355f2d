"""What dialogs are built from: fields, forms and pickers."""
