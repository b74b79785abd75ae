def generated = new File(basedir, 'target/generated-sources')
assert new File(generated, 'oplist/selected_mobile_ops.h').text.contains('WHITELIST aten::linear;')
assert new File(generated, 'stubs/RegisterPrivateUse1.cpp').text.contains('m.impl("abs.out"')

def log = new File(basedir, 'build.log').text
assert log.contains('aten::addmm   indirect  src/models/detector.yaml')
assert log.contains('oplist is up to date.')
assert log.contains("backend.yaml:4: 'abs' has no kernel in")
assert !log.contains('at dev.opcompat')
