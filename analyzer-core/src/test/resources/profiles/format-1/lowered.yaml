lowering: core-aten
supported: [addmm, view, permute]
