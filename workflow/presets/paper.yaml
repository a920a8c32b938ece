# All the data, with the choices of the paper's authors. It takes days on a CPU.
annotator:
  tidy: false
fnc:
  dev_split: row
  dev_share: 0.18146 # 9,068 of 49,972
fever:
  dev_split: row
methods:
  da:
    vocabulary: source
    optimizer: adagrad
    learning_rate: 0.01 # the paper gives none; this is Adagrad's default in PyTorch
    schedule: constant
    attention_steps: null
    gradient_clamp: 5
    batch_size: 32
    epochs: 140
    patience: 20
    stop_on: accuracy
    precision: float32
