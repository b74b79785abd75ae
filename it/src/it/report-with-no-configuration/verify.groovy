def pages = new File(basedir, 'target/opcompat')
assert new File(pages, 'index.html').text.contains('href="programs/vision-resnet18.html"')
assert new File(pages, 'index.md').text.contains('programs/keyword_spotter.md')
assert new File(pages, 'programs/vision-resnet18.html').text.contains('11,689,512')
assert !new File(pages, 'comparison.html').exists()

def json = new File(pages, 'report.json').text
assert json.contains('"file": "src/main/models/keyword_spotter.pt2"')
assert !json.contains(basedir.path)

assert new File(basedir, 'build.log').text.contains('Writes compatibility pages')
