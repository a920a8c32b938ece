"""The contextual supersense tagger: a log-linear choice among WordNet's supersenses of a unit."""
