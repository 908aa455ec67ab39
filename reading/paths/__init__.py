"""A path as someone wrote it: an answer to check, or an attempt to give a hint on."""
