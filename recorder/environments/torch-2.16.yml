# Records onnx@2.16. The differential command also needs the runtime, and torchao to load quantized programs.
name: opcompat-torch-2.16
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - torch==2.16.0
      - torchvision==0.29.2
      - onnxscript==0.7.2
      - onnx-ir==1.2.0
      - onnx==1.24.0
      - onnxruntime==1.32.0
      - torchao==0.18.0
