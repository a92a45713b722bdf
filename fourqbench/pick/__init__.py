"""The best options within a budget. Several operations are linked together: they share code."""

from fourqbench.pick.candidates import Candidate, NothingWorksError
from fourqbench.pick.choice import Choice, pick
from fourqbench.pick.search import MemoryBudget

__all__ = ["Candidate", "Choice", "MemoryBudget", "NothingWorksError", "pick"]
