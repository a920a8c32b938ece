"""Pairs made by rule from the source's own training text, which show what each stance means."""
