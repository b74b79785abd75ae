# Records the samples, the catalog, onnx@2.13, tensorrt@2.13, core-aten@2.13 and composite@2.13.
name: opcompat-torch-2.13
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pytorch-cpu=2.13.0
  - torchvision=0.28.0=cpu*
  - onnx=1.22.0
  - timm=1.0.27
  - transformers=5.17.0
  - pip
  - pip:
      - onnxscript==0.7.1
      - onnx-ir==0.2.1
      - expecttest==0.3.0
      - hypothesis==6.177.3
      - scipy==1.17.1
      - torchao==0.18.0
      - psutil
      - pyyaml
# Then, without the CUDA packages that it asks for: pip install --no-deps torch-tensorrt==2.13.0
