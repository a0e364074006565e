"""Source of either language as one small tree, so that one interpreter serves both."""
