description: A CR2032 lithium coin cell
voltage: {value: 3 V, kind: assumption, source: the nominal voltage}
capacity: {value: 225 mAh, kind: second-hand, source: encyclopedias; Rayovac}
usable: {value: 100 %, kind: assumption, source: "the whole rated capacity, which pulses reduce"}
self_discharge: {value: 1.5 %/year, kind: second-hand, source: encyclopedias; Rayovac}
pulse_limit: {value: 15 mA, kind: second-hand, source: encyclopedias; Rayovac}
shelf_life: {value: 10 years, kind: second-hand, source: "D. Darling's encyclopedia, for lithium cells: 10 years or more"}
