# Records tensorrt@2.15, coreml@9.0 and the ExecuTorch 1.6 profiles, and exports the differential command's programs.
name: opcompat-torch-2.15
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - torch==2.15.0
      - torchvision==0.29.2
      - executorch==1.6.0
      - torchao==0.18.0
      - coremltools==9.0
      - timm==1.0.32
      - transformers==5.27.1
      - psutil
# Then, without the CUDA packages that it asks for: pip install --no-deps torch-tensorrt==2.15.0
