from fourqbench.measure.session import open_session

session = open_session("atmega128", "fourq", "fp_mul", extra_flags=["-DBENCH_INTERRUPTS"])
(result,) = session.call([[bytes(16), bytes(16)]], interrupt_seed=1)
assert result.interrupts and not result.fault
