assert new File(basedir, 'build.log').text.contains('A check of nothing does not pass.')
def comment = new File(basedir, 'target/opcompat/check.md').text
assert comment.startsWith('**Check passed**') && comment.contains('The app computes the peak itself.')
assert new File(basedir, 'src/opcompat/baseline/spotter.opcompat.yaml').text.contains('verdict: runs')
