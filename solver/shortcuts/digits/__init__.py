"""The shortcuts that serve only the number objective. They answer most of its stages without a whole model."""
