"""Hints. `lines` reasons about edges and `numbers` about candidates; `walkthrough` checks each step and moves on."""
