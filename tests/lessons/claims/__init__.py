"""The lessons' claims that hold no decimal (always, never, most, only), each tried by computing."""
