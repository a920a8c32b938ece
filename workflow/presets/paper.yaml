# All the data, with the choices of the paper's authors. It takes days on a CPU.
annotator:
  tidy: false
fnc:
  dev_split: row
  dev_share: 0.18146 # 9,068 of 49,972
fever:
  dev_split: row
  nearest_page_share: 0.4587 # 50 of the 109 in their released sample; the paper's Table 1 has 0.1686
evaluate_on: [fnc, fever, fnc_dev, fever_dev]
table3:
  fever_to_fnc: { scored_on: dev }
  fever_to_fever: { scored_on: dev, method: da_three_labels }
  fnc_to_fever: { method: da_three_labels }
methods:
  da_three_labels: { like: da, label_space: fever }
  da:
    tag_noise: 0.1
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
