def site = new File(basedir, 'target/site')
def reports = new File(site, 'project-reports.html').text
assert reports.contains('Operator Compatibility')
assert reports.contains('opcompat/index.html')
assert new File(site, 'opcompat/index.html').text.contains('keyword_spotter')
assert new File(site, 'opcompat/programs/keyword_spotter.html').text.contains('aten.cummax.default')
