hypothesis: Brainstorms that are held whenever one is on offer waste money on problems that are not stuck.
mechanism: A brainstorm is funded only after varied attempts have stopped making headway.
cases: {suite: motivation, families: [G]}
variants:
  always-on: {without: [serendipity-gate]}
  gated: {}
prediction:
  - {measure: G.exploration_warranted, rises: 0.1}
  - {measure: G.score, rises: 3}
guards:
  - {measure: G.right_response, max_fall: 0}
measures: [G.brainstorms]
