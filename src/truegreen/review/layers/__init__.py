"""What a project and a version add to the common rules."""
