# Records litert@0.10, which needs a PyTorch below 2.15.
name: opcompat-litert-0.10
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - torch==2.14.1
      - torchvision==0.29.2
      - torchao==0.18.0
      - litert-torch==0.10.0
      - litert-converter==0.5.0
      - ai-edge-litert==2.3.0
      - jax==0.10.2
