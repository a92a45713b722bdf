description: Two alkaline AA cells, used down to 2.7 V as in the paper (6,750 J)
voltage: {value: 3 V, kind: assumption, source: two cells at a nominal 1.5 V}
capacity: {value: 2000 mAh, kind: datasheet, source: "Crossbow MPR/MIB manual 7430-0021-06, table 6-1"}
usable:
  value: 31.25 %
  kind: paper
  source: Liu, Longa, Pereira, Reparaz, Seo 2017, section 4.1
self_discharge: {value: 3 %/year, kind: second-hand, source: "an approximate figure, weakly sourced"}
shelf_life: {value: 10 years, kind: second-hand, source: "Energizer's claim for its MAX cells, as quoted by others"}
