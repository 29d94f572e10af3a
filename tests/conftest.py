import gc

# At its usual rate, collecting garbage is a twentieth of the tests' time in this process.
gc.set_threshold(50_000)
