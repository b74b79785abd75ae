// The root has no models and so no released snapshots, which must not fail the goal.
def comparison = new File(basedir, 'target/opcompat/comparison.md').text
assert comparison.contains('released-speech/spotter') && comparison.contains('**Worse**')
