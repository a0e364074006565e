"""The patches that need no model. Each module offers candidates; the gates decide."""
