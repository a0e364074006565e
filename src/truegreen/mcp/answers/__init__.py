"""What each tool answers. Each loads its use case only when it is called."""
