    .pushsection .note.GNU-stack, "", %progbits
    .popsection
