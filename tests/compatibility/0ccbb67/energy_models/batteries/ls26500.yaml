description: A Saft LS26500 lithium thionyl chloride C cell
voltage: {value: 3.6 V, kind: datasheet, source: Saft LS26500}
capacity: {value: 7.7 Ah, kind: datasheet, source: Saft LS26500}
usable: {value: 100 %, kind: assumption, source: the whole rated capacity}
self_discharge: {value: 1 %/year, kind: datasheet, source: "Saft LS26500, an upper bound"}
shelf_life: {value: 20 years, kind: related-part, source: "CNS Battery's claim for cells of this chemistry; Saft's datasheet has none"}
