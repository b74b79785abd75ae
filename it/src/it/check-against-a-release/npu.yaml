extends: tensorrt@2.13
unsupported: blocks
supported: [aten.log1p]
