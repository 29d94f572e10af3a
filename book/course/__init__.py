"""What the course commands share: class lists, assignments, seeded boards and files."""
