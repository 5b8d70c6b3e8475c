hypothesis: Research that is ranked by what it claims buys answers that change no decision.
mechanism: A gap is worth the expected gain of the decision that its answer could change.
cases: {suite: motivation, families: [F]}
variants:
  generic: {without: [decision-relevance]}
  relevant: {}
prediction:
  - {measure: F.idle_curiosity, falls: 0.1}
  - {measure: F.score, rises: 3}
guards:  # Against a cure that is only to ask nothing.
  - {measure: F.research_used, at_least: 0.5}
