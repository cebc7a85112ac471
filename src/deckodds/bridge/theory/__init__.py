"""What a fair deal gives, counted exactly: hands, the breaks of suits, and auctions."""
