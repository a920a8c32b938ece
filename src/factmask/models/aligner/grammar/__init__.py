"""Rules of English that say what each token does in its sentence. They need no parser."""
