extends: new-backend.yaml
unsupported: blocks
