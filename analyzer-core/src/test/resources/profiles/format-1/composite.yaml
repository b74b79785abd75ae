lowering: composite
supported: [addmm, view, t]
