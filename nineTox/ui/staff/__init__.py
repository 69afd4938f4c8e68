"""Staff pages: operations, intelligence, commanders, supply and standing orders."""
