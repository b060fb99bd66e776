"""Opening a table, seating its people and dealing."""
