"""Each student's board and notebook, the key to them all, and their worked solutions."""
