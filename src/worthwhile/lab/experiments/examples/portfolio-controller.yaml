hypothesis: In a single ranking by immediate value, repair and creation starve one another.
mechanism: Each kind of work is credited with what it adds to later work, and three kinds have a small reserve.
cases: {suite: motivation, families: [D]}
variants:
  one-queue: {without: [portfolio]}
  portfolio: {}
prediction:
  - {measure: D.score, rises: 3}
guards:
  - {measure: D.mix_error, max_rise: 0}
measures: [D.repair_share]
