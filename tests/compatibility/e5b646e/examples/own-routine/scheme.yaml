name: fourq-schoolbook
description: FourQ with a plain C multiplication in Fp
extends: fourq      # its sources, operations, options and known answers
replaces: fp_mul    # or fp2_mul, with fp2_mul.c below
sources: fp_mul.c
