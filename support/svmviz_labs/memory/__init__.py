"""How a reader's work in a lab is kept in the notebook. docs/saving.md gives the stored format."""
