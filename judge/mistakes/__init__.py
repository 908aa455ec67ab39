"""The usual mistakes. They aim the cases, name a likely cause, and tell an AC what it has not tested."""
