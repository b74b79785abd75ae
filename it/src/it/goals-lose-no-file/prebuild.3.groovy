assert new File(basedir, 'docs/index.md').text.contains('spotter')
assert new File(basedir, 'docs/check.md').text.startsWith('**Check failed**: `spotter` is over budget, by `budget:growth`')
return true
