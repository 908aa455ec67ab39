"""What a contest guarantees of its inputs: whether a case keeps it, how to make it do so, and what a file may lack."""
