# Records onnx@2.9 and the ExecuTorch 1.0 profiles.
name: opcompat-torch-2.9
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pytorch-cpu=2.9.1
  - torchvision=0.24.1=cpu*
  - pip
  - pip:
      - executorch==1.0.1
      - onnxscript==0.5.7
      - onnx-ir==1.2.0
      - onnx==1.24.0
