"""The model: the circuit, its stages, and how CP-SAT is run on it. It can answer every puzzle by itself."""
