# The log odds that each unit of evidence adds, without and with embeddings.
# `python -m benchmarks._attention_weights` fits them.
weights:
  words:
    constant: -2.97
    sources: -0.8
    liveness: 0.58
    doubt: 0.6
    distinctive words: 2.6
    share of question: 4.46
    share of source: 5.1
    word pair: 1.03
    past words: 3.38
    past message: 2.83
  meaning:
    constant: 3.2
    sources: -0.37
    liveness: 0.32
    doubt: 0.85
    distinctive words: 0.0
    share of question: 4.03
    share of source: 3.41
    word pair: 0.0
    past words: 2.35
    past message: 1.85
    near live examples: 0.82
    near other examples: -1.8
    near source: 0.92
    near subject: 0.23
    nearest source: 0.35
    nearer past message: 0.41
