"""What several masks have in common."""
