"""Text in; text and pictures out."""
