"""The right answer to a case, and what is wrong with another. How an answer is written is no concern here."""
