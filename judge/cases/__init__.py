"""Making cases, and making them simpler. How a case is written is no concern here."""
