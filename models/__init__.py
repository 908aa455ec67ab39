"""What a puzzle is, and the plain-Python meaning of every rule and objective. No solver is imported here."""
