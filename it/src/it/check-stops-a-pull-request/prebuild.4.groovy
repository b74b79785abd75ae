def comment = new File(basedir, 'target/opcompat/check.md').readLines()
assert comment[0] ==~ /\*\*Check failed\*\*: `spotter` is blocked on `npu`, by `no-converter:aten.cummax.default`\. <!-- opcompat:check -->/
assert comment.any { it.contains('`python/examples.py:3` in `normalize`') }
assert new File(basedir, 'target/opcompat/diff.md').text.startsWith('**Worse**: `spotter` is now blocked')
assert new File(basedir, 'target/opcompat/check.sarif').text.contains('"uri": "python/examples.py"')
assert new File(basedir, 'target/opcompat/check-annotations.txt').text.startsWith('::error file=python/examples.py,line=3,')

// Do what the log says.
assert new File(basedir, 'build.log').text.contains('Accepted findings go in src/opcompat/accepted.yaml.')
def suggestion = (new File(basedir, 'build.log').text =~ /(?s)accepted:\R.*?reason: TODO/)[0]
new File(basedir, 'src/opcompat/accepted.yaml').text = suggestion.replace('TODO', 'The app computes the peak itself.')
return true
