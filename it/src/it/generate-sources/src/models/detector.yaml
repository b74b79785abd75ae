root_operators: [aten::linear]
traced_operators: [aten::addmm]
