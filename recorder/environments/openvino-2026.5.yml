# Records openvino@2026.5. The differential command needs torchao to load quantized programs.
name: opcompat-openvino-2026.5
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - torch==2.16.0
      - torchvision==0.29.2
      - torchao==0.18.0
      - openvino==2026.5.1
