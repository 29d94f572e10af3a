"""What maintains the book: its PDF, its stored outputs, and the generated parts of its manual."""
