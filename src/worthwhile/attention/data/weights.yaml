# The log odds that each unit of evidence adds, without and with embeddings: that a question needs
# a source, and that it needs this one.
# `python -m benchmarks._attention_weights` fits them.
weights:
  words:
    need:
      constant: 0.21
      liveness: 1.35
      best fit: 3.7
    source:
      constant: -1.81
      distinctive words: 4.27
      share of question: 3.62
      share of source: 4.73
      kind of answer: 1.64
      other kind: -1.7
      word pair: 1.63
      past words: 5.98
      past message: 4.99
  meaning:
    need:
      constant: 0.96
      liveness: 1.26
      best fit: 1.9
      nearer live examples: 3.11
    source:
      constant: 1.87
      distinctive words: 1.84
      share of question: 2.59
      share of source: 3.58
      kind of answer: 1.29
      other kind: -0.52
      word pair: 0.97
      past words: 1.69
      past message: 1.51
      near other examples: -0.62
      near source: 1.53
      near subject: 0.52
      nearer past message: 0.6
