"""Reading a class list, as spreadsheets and platforms save it."""
