name: fourq-leakage
description: FourQ's protected loop, with switches for its countermeasures
extends: fourq
sources: [driver.c]
defines: {FOURQ_EVALUATION: 1}

operations:
  traced:
    description: a protected multiplication, up to a chosen digit
    options: [backend, lookup, protection]
    only: {protection: [full, full-table]}
