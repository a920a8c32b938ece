"""Readers that turn raw files into claim-evidence pairs."""
