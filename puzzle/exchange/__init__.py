"""The table `[exchange]`: how a problem writes its input and its output, and what one of its cases holds."""
