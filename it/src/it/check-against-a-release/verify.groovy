assert !new File(basedir, 'src/opcompat').exists()
assert new File(basedir, 'target/opcompat/diff.json').text.contains('-1-opcompat.zip!spotter.opcompat.yaml')
assert new File(basedir, 'target/opcompat/check.md').text.contains('| runs | **blocked** |')
