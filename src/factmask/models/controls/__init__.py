"""Changes to the pairs that any network can be given, against cues that are not lexical."""
