- finding: no-converter:aten.cummax.default
  reason: A list with no heading.
