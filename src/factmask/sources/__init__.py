"""Downloads: the manifest, the shared cache, and receipts for what a run used."""
