def comparison = new File(basedir, 'pages/comparison.md').text
assert comparison.contains('aten.cummax.default')
assert new File(basedir, 'pages/programs/b.html').exists()

// The second build is skipped, and the third finds nothing under src.
def log = new File(basedir, 'build.log').text
assert log.contains('Skipped, as opcompat.skip is set.')
assert log.contains('No model under src.')
assert !new File(basedir, 'target/opcompat').exists()
