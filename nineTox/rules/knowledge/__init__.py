"""What a side knows, and what it can work out from that alone."""
