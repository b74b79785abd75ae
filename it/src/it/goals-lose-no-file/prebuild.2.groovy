assert new File(basedir, 'build.log').text.contains('index.md: was not written by opcompat')
assert new File(basedir, 'docs/index.md').text.startsWith('# Our own page')
assert !new File(basedir, 'docs/index.html').exists()
assert new File(basedir, 'docs/check.md').text.startsWith('**Check passed**: no change')
assert new File(basedir, 'docs/diff.md').text.startsWith('**No change**')

def snapshot = new File(basedir, 'models/spotter.opcompat.yaml')
snapshot.text = snapshot.text.replace('bytes: 39984', 'bytes: 9996')
return true
