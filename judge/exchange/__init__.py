"""A contest's own format. The same template writes a text and reads it back."""
