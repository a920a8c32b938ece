"""The verifier that needs no training: a public encoder, made quicker and steadier."""
