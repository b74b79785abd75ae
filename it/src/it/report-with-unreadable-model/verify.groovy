def log = new File(basedir, 'build.log').text
assert log.contains('exports/pointer.pt2: this is a Git LFS pointer')
assert log.contains('absent.pt2: cannot be read: no such file')
assert !log.contains('at dev.opcompat')
assert new File(basedir, 'target/opcompat/programs/good.html').exists()
