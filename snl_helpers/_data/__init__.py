"""Reading a chain's data as people hold it: tables with labels, and recorded paths."""
